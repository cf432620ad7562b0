// The compiler is kept apart from the rest of the site, and only for those who ask. The page and the service worker share this.

export const COMPILER_FILE = /\bassets\/((llvm\.program|generate)-[\w-]+\.js|[\w-]+\.kit)$/;

/** The service worker answers this message with the addresses of its release's. */
export const WHICH_FILES = 'which files are the compiler';

/** Several copies of the site may share an origin. `scope` is the address of this one's folder. */
export const compilerCacheOf = (scope: string): string => `leaklab-compiler ${scope}`;
