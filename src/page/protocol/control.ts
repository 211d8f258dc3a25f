// What the page tells of a control, so that the daemon can judge what using it would do.

/** For each of equal rows from top to bottom, where the drawing begins and ends, as parts of the icon's width. */
export type Silhouette = [left: number, right: number][];

export interface Control {
  role: string;
  name: string;
  /** For a control without words: its classes, ids and picture names. */
  markup?: string;
  silhouette?: Silhouette;
  /** Where it leads, if it is a link that no script of its own takes over. */
  href?: string;
  /** It is a submit button of a form. */
  submits?: boolean;
  /** It shows a menu or a panel, or switches a state. */
  toggles?: boolean;
  /** The page styles it as one that destroys something. */
  dangerous?: boolean;
}

export interface NearField {
  /** Its label or placeholder. */
  label: string;
  /** Its name, id, type and autocomplete. */
  markup: string;
  /** `frame` is one of another origin, as payment services use for card fields. */
  kind: 'line' | 'lines' | 'choice' | 'frame';
  /** Empty for a password field. It may be another secret, such as a card's number. */
  value: string;
  /** It is the control itself. */
  own?: boolean;
  /** It is further off than the control's own group of fields. */
  distant?: boolean;
}

export interface ControlContext extends Control {
  fields: NearField[];
  /** For a field: the buttons of its group. */
  buttons: Control[];
  /** No button follows it in its group. */
  last?: boolean;
  /** Its form has a submit button. */
  hasSubmitButton?: boolean;
  /** The address that its form is sent to. */
  action?: string;
  /** The words around it: those of its dialog, or else the nearest. */
  text: string;
  inDialog?: boolean;
  /** The words of as much of the page around it as can be read quickly. */
  widerText: string;
}
