// The compiler is kept apart from the rest of the site, and only for those who ask. The page and the service worker share this.

export const COMPILER_FILE = /\/assets\/(llvm\.program-[\w-]+\.js|[\w-]+\.kit)$/;

/** Several copies of the site may share an origin. `scope` is the address of this one's folder. */
export const compilerCacheOf = (scope: string): string => `leaklab-compiler ${scope}`;
