/** Lets `object` offer what it has and throw on all else, so that a call that nobody has checked cannot pass. */
export function strict(name, object) {
  const known = (key) => {
    if (typeof key === 'string' && !(key in object)) throw new Error(`The stand-in has no ${name}.${key}`);
  };
  return new Proxy(object, {
    get(target, key) {
      known(key);
      return target[key];
    },
    set(target, key, value) {
      known(key);
      target[key] = value;
      return true;
    },
  });
}
