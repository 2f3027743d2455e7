// What the command and the page both know about a solution's JavaScript.
"use strict";

// The contest's Node has these, and an older Node or browser may not.
const NEWER = {
  toSorted: [], toReversed: [], toSpliced: [], with: [], groupBy: Object, union: new Set(),
  intersection: new Set(), difference: new Set(), isSubsetOf: new Set(), toArray: [].values(),
};

/**
 * @param {string} message of an error
 * @returns {string | undefined} the method that it is about, if only this runtime lacks that
 */
exports.lackingMethod = (message) =>
  Object.entries(NEWER).find(([name, owner]) => !(name in owner) && message.includes(`.${name} is not a`))?.[0];

/**
 * @param {string} source
 * @returns {string} with every line in its place, and a harmless call for each one of `solution`
 */
exports.withoutOwnCalls = (source) => source.replace(/(?<!function\s+|[.\w])solution\s*\(/g, "Number(");
