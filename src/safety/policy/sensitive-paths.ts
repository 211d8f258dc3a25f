import { realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { homeFolder } from '../../base/home.js';

const SENSITIVE_FOLDER =
  /\/(?:\.(?:ssh|gnupg|aws|azure|kube|docker|password-store|mozilla|config|tsaagan)|\.local\/share\/keyrings|Library\/(?:Keychains|Cookies|Application Support)|AppData\/Roaming)\/|^(?:\/private)?\/(?:etc|proc)\//i;
const SENSITIVE_FILE =
  /\/(?:\.env(?:\.[\w.]+)?|\.(?:netrc|npmrc|pypirc|pgpass|git-credentials|\w+_history)|id_(?:rsa|dsa|ecdsa|ed25519)|[^/]*\.(?:pem|p12|pfx|kdbx))$/i;
/** What Tsaagan made for the user to pass on. */
const OUTPUT_FOLDERS = ['downloads', 'shots'];

/** Whether a file, which exists, is of the kind that holds keys or sessions. A link is judged by both its ends. */
export function isSensitivePath(path: string): boolean {
  const real = realpathSync(path);
  const home = realpathSync(homeFolder()) + sep;
  if (real.startsWith(home)) return !OUTPUT_FOLDERS.some((folder) => real.startsWith(home + folder + sep));
  return [path, real]
    .map((spelling) => spelling.replaceAll(sep, '/'))
    .some((spelling) => SENSITIVE_FOLDER.test(spelling) || SENSITIVE_FILE.test(spelling));
}
