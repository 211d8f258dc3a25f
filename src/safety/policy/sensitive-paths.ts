import { closeSync, openSync, readSync, realpathSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { homeFolder } from '../../base/home.js';

const SENSITIVE_FOLDER =
  /\/(?:\.(?:ssh|gnupg|aws|azure|kube|docker|password-store|mozilla|config|tsaagan)|\.local\/share\/keyrings|Library\/(?:Keychains|Cookies|Application Support)|AppData\/Roaming)\/|^(?:\/private)?\/(?:etc|proc)\//i;
/** Pictures, documents and source code that only mention keys in their names. */
const ORDINARY_FILE =
  /\.(?:pub|png|jpe?g|gif|svg|webp|mp[34]|pdf|pptx?|html?|md|[jt]sx?|py|go|rs|java|example|sample|template)$/i;
const SENSITIVE_NAME = new RegExp(
  [
    /\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|keytab|kdbx?|1pux|1pif|opvault|keychain(?:-db)?|ovpn|tfstate|tfvars)(?:\.|$)/,
    /(?:^|\.)env(?:rc)?(?:[._-]|$)|^[._](?:netrc|npmrc|pypirc|pgpass|htpasswd|s3cfg|my\.cnf|\w+_history)/,
    /(?:^|[._-])id_(?:rsa|dsa|ecdsa|ed25519)|^(?:login data|cookies(?:\.\w+)?|key[34]\.db|wallet\.dat|(?:auth|tokens?)\.json)$/,
    /(?<![a-z])(?:credentials?|passwords?|passwd|logins|secrets?(?![ _-]?[a-z])|kubeconfig|adminsdk|(?:private|secret|api|access|ssh|signing)[ _-]?keys?)(?![a-z])/,
    /client[_-]secret|service[_-]?account|(?:recovery|backup)[ _-]?codes|(?:seed|recovery)[ _-]?phrase|bitwarden|lastpass|1password|dashlane|keepass/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
/** How a key or a password export begins, whatever it is called. */
const SENSITIVE_START =
  /-----BEGIN [A-Z ]*PRIVATE KEY|^PuTTY-User-Key-File|^[^\n]{0,200}[,;]"?(?:login_)?password"?[,;\r\n]/i;
const START_BYTES = 4096;
/** What Tsaagan made for the user to pass on. */
const OUTPUT_FOLDERS = ['downloads', 'shots'];

function startOf(path: string): string {
  const file = openSync(path, 'r');
  try {
    const start = Buffer.alloc(START_BYTES);
    return start.toString('utf8', 0, readSync(file, start));
  } finally {
    closeSync(file);
  }
}

const hasSensitiveName = (name: string): boolean => SENSITIVE_NAME.test(name) && !ORDINARY_FILE.test(name);

/** Whether a file, which exists, is of the kind that holds keys or sessions. A link is judged by both its ends. */
export function isSensitivePath(path: string): boolean {
  const real = realpathSync(path);
  const home = realpathSync(homeFolder()) + sep;
  const isOurs = real.startsWith(home);
  if (isOurs && !OUTPUT_FOLDERS.some((folder) => real.startsWith(home + folder + sep))) return true;
  const start = startOf(real);
  // A Keynote deck ends in .key too, and is a zip archive.
  const isDeck = real.endsWith('.key') && start.startsWith('PK');
  const isTelling = (spelling: string): boolean =>
    (!isDeck && hasSensitiveName(basename(spelling))) ||
    (!isOurs && SENSITIVE_FOLDER.test(spelling.replaceAll(sep, '/')));
  return [path, real].some(isTelling) || SENSITIVE_START.test(start);
}
