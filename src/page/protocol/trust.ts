import type { ControlContext } from './control.js';
import type { Found, NodeId } from './core.js';

/** Something that the site put up for a human to deal with. */
export interface Wall {
  kind: 'captcha' | 'interstitial' | 'rate_limit';
  /** What it was recognised by, as in "a reCAPTCHA widget". Never the challenge itself. */
  signal: string;
}

export type SignInPart = 'user' | 'password' | 'code';

/** CSS selectors that take the place of the search. */
export type SignInSelectors = Partial<Record<SignInPart | 'submit', string>>;

/** A field beside the user name and the password, such as a branch code. */
export interface FurtherField {
  found: Found;
  label: string;
  /** The name under which the account has a value for it. With none, the form needs it all the same. */
  stored?: string;
  /** It takes a second secret, or the letters in a picture. */
  needsPerson: boolean;
}

/** One step of a sign-in. The highest `score` is the likeliest. */
export type SignInForm = Partial<Record<SignInPart | 'submit', Found>> & {
  further: FurtherField[];
  score: number;
  origin: string;
};

export interface SignInView {
  form?: SignInForm;
  /** The page's words that the credentials are wrong. */
  complaint?: string;
  /** It asks for something that only the person has: a code sent to them, a passkey, a tap on their phone. */
  asksPerson: boolean;
  offersSignOut: boolean;
  /** Still loading, blank, or showing a spinner. */
  busy: boolean;
  status: number;
  foreignFrames: NodeId[];
}

export interface TrustApi {
  /** The wall itself comes with the reply, as it does with every call that finds a target or observes. */
  lookForWall(): { foreignFrames: NodeId[] };
  /** `stored` are the names of the account's further fields. */
  signIn(request: SignInSelectors & { stored?: string[] }): SignInView;
  /** The whole value or text of an element, which counts as a secret field from then on. */
  takeSecret(node: NodeId): { text: string; origin: string };
  /** The web address that a click on the element would open, if it is in a link. */
  linkOf(node: NodeId): string | null;
  /** The control that input at the element would work, and what is around it. */
  controlContext(node: NodeId): ControlContext;
  /** Keeps the browser from writing a secret field's value to disk. */
  keepUnsaved(node: NodeId): void;
}
