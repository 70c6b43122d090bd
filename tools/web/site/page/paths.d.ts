/** Where the build has put each file that the page loads, by its plain name. */
declare const PATHS: Record<string, string>;
