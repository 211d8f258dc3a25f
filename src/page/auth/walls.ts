import { plainWords } from '../../base/words.js';
import { isRendered } from '../dom/layout.js';
import { metScopes } from '../dom/scopes.js';
import { textOf } from '../dom/text.js';
import { lineageOf, type Scope, shadowOf } from '../dom/tree.js';
import type { Wall } from '../protocol/trust.js';
import { showsHumanCheck } from './human-check.js';

// This runs with every action, so it looks elements up by tag, id and class, and measures only those that fit.

/** Frames are known by their paths, since vendors use many hosts and sites put proxies before them. */
const WIDGETS: { name: string; frame?: RegExp; box?: string; answer?: string }[] = [
  {
    name: 'a reCAPTCHA',
    frame: /\/recaptcha\/(api2|enterprise)\/(bframe|anchor(?!.*size=invisible))/,
    answer: 'g-recaptcha-response',
  },
  { name: 'an hCaptcha', frame: /\/hcaptcha[\w-]*\.html(?!.*frame=checkbox-invisible)/, answer: 'h-captcha-response' },
  { name: 'a Turnstile', frame: /\/cdn-cgi\/challenge-platform\/.*turnstile/, answer: 'cf-turnstile-response' },
  { name: 'an Arkose', frame: /arkoselabs\.com\/|funcaptcha\.com\/|\/fc\/(gc|assets)\/|\/enforcement\.[\w.]*html/ },
  { name: 'a DataDome', frame: /captcha-delivery\.com\/|\/(captcha|interstitial)\/\?initialCid=/ },
  { name: 'an AWS WAF', box: 'awswaf-captcha' },
  { name: 'a press-and-hold', box: '#px-captcha' },
  { name: 'a GeeTest', box: '.geetest_holder', answer: 'geetest_validate' },
];
/** These run on the site itself. Each keeps its answer in a hidden field, where a leading dot stands for a state. */
const OWN_WIDGETS: { name: string; tag?: string; className?: string }[] = [
  { name: 'an ALTCHA', tag: 'altcha-widget' },
  { name: 'a Cap', tag: 'cap-widget' },
  { name: 'a Friendly Captcha', className: 'frc-captcha' },
];
const INTERSTITIAL_IDS = [
  'challenge-stage',
  'challenge-running',
  'challenge-form',
  'challenge-error-text',
  'cf-please-wait',
];
const REFUSING_STATUS = [202, 403, 405, 503];
const INTERSTITIAL_WORDS =
  /checking your browser|(verify|verifying|confirm) (that )?you are (a )?human|are you a robot|unusual traffic|security of your connection/;
const MOST_INTERSTITIAL_CHARACTERS = 600;
const CHALLENGE_NAME =
  /captcha(?!.*(key|secret))|(code|characters|letters|text|zeichen|caracteres) .*(image|picture|bild|imagen|immagine)/i;
const MOST_FIELDS = 200;

function shows(element: Element): boolean {
  const { width, height, right, bottom } = element.getBoundingClientRect();
  return (
    width >= 40 && height >= 20 && right + scrollX > 0 && bottom + scrollY > 0 && isRendered(element, { opaque: true })
  );
}

function documentsFrom(owner: Document): Document[] {
  const inner = [...owner.getElementsByTagName('iframe')].flatMap(({ contentDocument }) => contentDocument ?? []);
  return [owner, ...inner.flatMap(documentsFrom)];
}

function widgetIn(owner: Document, frames: HTMLIFrameElement[]): string | undefined {
  return WIDGETS.find(({ frame, box, answer }) => {
    const answers = (): HTMLInputElement[] =>
      answer ? ([...owner.getElementsByName(answer)] as HTMLInputElement[]) : [];
    const parts = [
      ...frames.filter(({ src }) => frame?.test(src)),
      ...(box ? owner.querySelectorAll(box) : []),
      // Turnstile's frame is in a closed shadow root, in the box that holds its answer.
      ...(answer === 'cf-turnstile-response' ? answers().map(({ parentElement }) => parentElement) : []),
    ];
    return parts.some((part) => part && shows(part)) && answers().every(({ value }) => value === '');
  })?.name;
}

function ownWidgetIn(scope: Scope): string | undefined {
  const isOpen = (widget: Element): boolean => {
    const inside = shadowOf(widget) ?? widget;
    const answer = widget.querySelector<HTMLInputElement>('input[type=hidden]')?.value ?? '';
    const solved = /^[^.]/.test(answer) || inside.querySelector('[data-state=verified], [data-state=done]');
    return !solved && [...inside.children].some(shows);
  };
  return OWN_WIDGETS.find(({ tag = '', className }) => {
    if ('host' in scope) return [...scope.querySelectorAll(tag || `.${className}`)].some(isOpen);
    return [...(className ? scope.getElementsByClassName(className) : scope.getElementsByTagName(tag))].some(isOpen);
  })?.name;
}

const namingOf = (element: Element): string =>
  ['id', 'name', 'class', 'alt', 'placeholder', 'aria-label', 'src']
    .map((attribute) => element.getAttribute(attribute)?.slice(0, 200) ?? '')
    .join(' ');

/** A small picture close to a text field, where one of the two is named as a challenge. */
function hasImageChallenge(owner: Document): boolean {
  const inputs = owner.getElementsByTagName('input');
  if (inputs.length === 0 || inputs.length > MOST_FIELDS) return false;
  const fields = [...inputs].filter(({ type }) => /^(text|number|tel)$/.test(type));
  if (fields.length === 0) return false;
  const pictures = [...owner.images, ...owner.getElementsByTagName('canvas')];
  const named = pictures.filter((picture) => /captcha/i.test(namingOf(picture)));
  const isBeside = (picture: Element, field: HTMLInputElement): boolean => {
    const [a, b] = [picture.getBoundingClientRect(), field.getBoundingClientRect()];
    const together = field.form
      ? field.form.contains(picture)
      : lineageOf(field, 3).some((box) => box !== owner.body && box.contains(picture));
    return together && a.height <= 150 && Math.abs(a.y - b.y) < 200 && shows(picture) && isRendered(field);
  };
  return (
    pictures.length > 0 &&
    fields.some((field) => {
      const asksForIt = CHALLENGE_NAME.test(`${namingOf(field)} ${field.labels?.[0]?.textContent?.slice(0, 100)}`);
      return (asksForIt ? pictures : named).some((picture) => isBeside(picture, field));
    })
  );
}

function isInterstitial(): boolean {
  if (INTERSTITIAL_IDS.some((id) => document.getElementById(id))) return true;
  const text = document.body ? textOf(document.body, MOST_INTERSTITIAL_CHARACTERS) : '';
  return text.length < MOST_INTERSTITIAL_CHARACTERS && INTERSTITIAL_WORDS.test(plainWords(text));
}

/** Judges by structure and status. Words count only on a bare page that the server refused. */
export function findWall(): Wall | undefined {
  const shadowRoots = metScopes().filter((scope: Scope) => 'host' in scope);
  const documents = documentsFrom(document);
  for (const owner of documents) {
    const hidden = owner === document ? shadowRoots.flatMap((root) => [...root.querySelectorAll('iframe')]) : [];
    const widget = widgetIn(owner, [...owner.getElementsByTagName('iframe'), ...hidden]);
    if (widget) return { kind: 'captcha', signal: `${widget} widget` };
    if (hasImageChallenge(owner)) return { kind: 'captcha', signal: 'an image challenge' };
  }
  const scopes = [...documents, ...shadowRoots];
  const own = scopes.map(ownWidgetIn).find(Boolean);
  if (own) return { kind: 'captcha', signal: `${own} widget` };
  if (showsHumanCheck(scopes)) return { kind: 'captcha', signal: 'a control that asks whether one is a robot' };
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const status = timing?.responseStatus ?? 0;
  if (status === 429) return { kind: 'rate_limit', signal: 'status 429, Too Many Requests' };
  if (REFUSING_STATUS.includes(status) && isInterstitial())
    return { kind: 'interstitial', signal: `a challenge page with status ${status}` };
  return undefined;
}
