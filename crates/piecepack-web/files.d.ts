/** The page's files, by path. See `page/loader.js`. */
declare const FILES: Record<string, any>;
