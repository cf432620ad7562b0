// The HDF5 library cannot wait for a read, so it runs on a worker. It is 4 MB.

export { listDataSets, readSelections } from './hdf5-library.ts';
