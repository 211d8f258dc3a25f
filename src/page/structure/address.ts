import { ADDRESS_CHARACTERS } from '../../base/limits.js';
import { checksum } from '../dom/text.js';

/** The page's address, which goes with every answer. What had to be cut off still counts, through a checksum. */
export function pageAddress(): string {
  const { href } = location;
  return href.length > ADDRESS_CHARACTERS ? `${href.slice(0, ADDRESS_CHARACTERS)}...${checksum(href)}` : href;
}
