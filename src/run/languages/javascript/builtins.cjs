// Puts the globals and the built-in objects back as they were, so that a worker can take another case.
"use strict";

// A solution may have replaced these by the time that they are needed.
const { defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, isExtensible, ownKeys } = Reflect;
const { is } = Object;

/**
 * @param {object} object
 * @returns {() => boolean} restores its properties; false if that cannot be done
 */
function rememberObject(object) {
  const [prototype, extensible, keys] = [getPrototypeOf(object), isExtensible(object), ownKeys(object)];
  const properties = Object.create(null);
  for (const key of keys) properties[key] = { __proto__: null, ...getOwnPropertyDescriptor(object, key) };

  return () => {
    if (getPrototypeOf(object) !== prototype || isExtensible(object) !== extensible) return false;
    // Counted loops, since the arrays' iterator may not have been restored yet.
    for (let present = ownKeys(object), i = 0; i < present.length; i++) {
      if (!(present[i] in properties) && !deleteProperty(object, present[i])) return false;
    }
    for (let i = 0; i < keys.length; i++) {
      const old = properties[keys[i]];
      const now = getOwnPropertyDescriptor(object, keys[i]);
      // Defining a property anew, even as it was, can cost V8 its fast paths.
      const isSame = now && is(now.value, old.value) && now.get === old.get && now.set === old.set &&
        now.writable === old.writable && now.enumerable === old.enumerable && now.configurable === old.configurable;
      if (!isSame && !defineProperty(object, keys[i], old)) return false;
    }
    return true;
  };
}

/** @returns {() => boolean} restores all that the globals lead to; false if that cannot be done */
exports.remember = () => {
  const unnamed = [[].values(), new Map().values(), new Set().values(), ""[Symbol.iterator](), function* () {}];
  /** @type {Set<object>} */
  const objects = new Set([globalThis, ...unnamed]);
  for (const object of objects) {
    const values = ownKeys(object).map((key) => getOwnPropertyDescriptor(object, key)?.value);
    for (const value of [getPrototypeOf(object), ...values]) {
      if (Object(value) === value && value !== process) objects.add(value);
    }
  }
  const restorers = [...objects].map(rememberObject);
  return () => {
    for (let i = 0; i < restorers.length; i++) if (!restorers[i]()) return false;
    return true;
  };
};
