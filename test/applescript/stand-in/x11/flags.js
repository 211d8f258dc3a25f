/** `CGEventFlags`. */
export const flags = { shift: 1 << 17, control: 1 << 18, option: 1 << 19, command: 1 << 20 };
