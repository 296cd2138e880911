// Pairs an option's considerations with their readings. A recorded decision may be older than the
// definitions, so they go by name rather than by place.

/**
 * What has the same name among `others`, and of several the one that is as far along.
 * @template {{name: string}} T
 * @param {{name: string}} item @param {{name: string}[]} siblings @param {T[]} others
 * @returns {T | undefined}
 */
export function counterpart(item, siblings, others) {
  const isNamesake = (/** @type {{name: string}} */ { name }) => name === item.name;
  return others.filter(isNamesake)[siblings.filter(isNamesake).indexOf(item)];
}
