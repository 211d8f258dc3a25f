import { centreOf } from '../../base/geometry.js';
import { boxOf, hitAt, isRendered, viewportRect, visiblePart } from '../dom/layout.js';
import { isDisabled, labelOf } from '../dom/roles.js';
import { textOf } from '../dom/text.js';
import { is, isWithin, lineageOf, queryAll, scopesIn } from '../dom/tree.js';
import type { Dismisser, InspectionApi, OverlayChoice } from '../protocol/inspection.js';
import { DIALOGS } from '../structure/layers.js';
import { describe, idOf } from '../targets/handles.js';

const BUTTONS = 'button, a, input[type=button], input[type=submit], [role=button], [onclick], [class*=close i]';
const LONGEST_LABEL = 60;

const wholeLabel = (...phrases: string[]): RegExp => new RegExp(`^(?:${phrases.join('|')})$`, 'iu');
const namesTracking = /cookie|traceurs|куки|クッキー/i;
const explainsTracking =
  /\b(us(e[sd]?|ing|a|amos)|utili[sz]\w+|verwende\w+|nutz\w+|gebruik\w*|consent|policy|necessary|essential|analytics|web ?site)\b|использ|使用/i;
const offersPrivacy =
  /gdpr|(value|respect|about) your privacy|privacy (choices|preferences)|access information on a device/i;

/** The word alone is not enough, as in "Delete all cookies?". */
const asksConsent = (text: string): boolean =>
  offersPrivacy.test(text) || (namesTracking.test(text) && explainsTracking.test(text));

/** "Reject" and "OK" mean something else in any other dialog, so these two count only where consent is asked. */
const rejecting = wholeLabel(
  '(i )?(reject|decline|deny|refuse|disagree|do not (accept|agree|consent))( (all|optional|additional|non-essential|unnecessary))?( cookies)?( (and|&) close)?',
  '((use|accept|allow) )?(only (strictly )?(necessary|essential|required)( cookies)?|(strictly )?(necessary|essential|required)( cookies)?( only)?)',
  'continue without (accepting|agreeing)',
  '(alle[s]? )?(cookies )?ablehnen|nur (notwendige|erforderliche|essenzielle)( cookies)?( (akzeptieren|zulassen))?',
  '(tout )?refuser( tout)?|je refuse|continuer sans accepter',
  'rechazar( tod[oa]s?)?|solo (las )?necesarias|rifiuta( tutt[oi])?|(rejeitar|recusar)( tudo| todos)?|(alles )?(weigeren|afwijzen)',
  'すべて拒否|拒否する|全部拒绝|отклонить( все)?',
);
const accepting = wholeLabel(
  '(yes,? )?(i )?(accept|agree|allow|consent)( all)?( cookies)?( (and|&) (close|continue))?|ok(ay)?|got it|i understand|understood',
  '(alle[s]? )?(cookies )?(akzeptieren|zulassen)|zustimmen|einverstanden|(tout )?accepter( tout)?|j.accepte',
  'aceptar( tod[oa]s?)?|accetta( tutt[oi])?|aceitar( tudo| todos)?|(alles )?accepteren|同意する|全部接受|принять( все)?',
);
const closing = wholeLabel(
  '(close|dismiss)( (this|the))?( (banner|dialog|modal|pop-?up|message|notice|notification|overlay|window|ad))?',
  '[×✕✖╳x]( close)?|no,? thanks|no,? thank you|not now|maybe later|remind me later',
  'schlie(ß|ss)en|nein,? danke|fermer|non,? merci|cerrar|no,? gracias|chiudi|fechar|sluiten|閉じる|关闭|закрыть',
);

function isOnTop(element: Element): boolean {
  const shown = visiblePart(boxOf(element));
  const hit = shown && hitAt(centreOf(shown));
  return Boolean(hit && isWithin(hit, element));
}

/** The dialog or the floating layer that holds the element. */
function overlayAround(element: Element): Element | undefined {
  return lineageOf(element).find((ancestor) => {
    if (ancestor.matches(DIALOGS)) return true;
    return /fixed|sticky/.test(getComputedStyle(ancestor).position) && !ancestor.querySelector('main, [role=main]');
  });
}

/** A cross in a list removes an item, and closes nothing. */
function removesAnItem(button: Element, overlay: Element): boolean {
  const inside = lineageOf(button).filter((ancestor) => ancestor !== overlay && isWithin(ancestor, overlay));
  return inside.some((ancestor) => ancestor.matches('li, tr, [role=row], [role=listitem], [role=tab], [role=option]'));
}

/** Closing a dialog that has been filled in would lose the entries. */
function holdsEntries(overlay: Element): boolean {
  const fields = overlay.querySelectorAll<HTMLInputElement>(
    'textarea, input:not([type=checkbox], [type=radio], [type=hidden])',
  );
  return [...fields].some((field) => field.value !== field.defaultValue);
}

function choiceOf(label: string, button: Element, floating: boolean): OverlayChoice | undefined {
  const closes = closing.test(label);
  const consent = rejecting.test(label) ? 'reject' : accepting.test(label) ? 'accept' : undefined;
  if (!closes && !consent) return undefined;
  const overlay = overlayAround(button) ?? (floating ? document.body : undefined);
  if (!overlay) return undefined;
  if (closes) return removesAnItem(button, overlay) || holdsEntries(overlay) ? undefined : 'close';
  return asksConsent(textOf(overlay, 1500)) ? consent : undefined;
}

function shortLabel(button: Element): string {
  const text = labelOf(button) || (is(button, 'input') ? button.value : textOf(button, LONGEST_LABEL));
  return text.replace(/[.!\s]+$/, '');
}

/** Starts from what is drawn on top, so that the cost does not grow with the page beneath. */
function overlaysInView(): Set<Element> {
  const { width, height } = viewportRect();
  const along = (length: number): number[] => [
    12,
    length - 24,
    ...Array.from({ length: 7 }, (_, index) => ((index + 1) * length) / 8),
  ];
  const hits = new Set(along(width).flatMap((x) => along(height).flatMap((y) => hitAt({ x, y }) ?? [])));
  return new Set([...hits, ...document.querySelectorAll(DIALOGS)].flatMap((element) => overlayAround(element) ?? []));
}

/** `floating` says that this whole document is shown in an overlay. */
export const dismissers: InspectionApi['dismissers'] = ({ floating }) => {
  const reaches = [...(floating ? [document.documentElement] : overlaysInView())].map((overlay) => scopesIn(overlay));
  const candidates = new Set(reaches.flatMap(({ scopes }) => queryAll(BUTTONS, scopes)));
  const buttons = [...candidates].flatMap((button): Dismisser[] => {
    const choice = isRendered(button) && !isDisabled(button) && choiceOf(shortLabel(button), button, floating);
    // A way to refuse that is scrolled out of sight in its banner still beats accepting.
    return choice && (choice === 'reject' || isOnTop(button)) ? [{ ...describe(button), choice }] : [];
  });
  const frames = new Set(reaches.flatMap(({ foreignFrames }) => foreignFrames));
  return { buttons, foreignFrames: [...frames].filter(isOnTop).map(idOf) };
};
