// What the command and the page both know about a solution's JavaScript.
"use strict";

/**
 * @param {string} source
 * @returns {string} with every line in its place, and a harmless call for each one of `solution`
 */
exports.withoutOwnCalls = (source) => source.replace(/(?<!function\s+|[.\w])solution\s*\(/g, "Number(");
