import { asksIfHuman } from '../../base/human-check.js';
import { plainWords } from '../../base/words.js';
import { isRendered } from '../dom/layout.js';
import { isChecked, isDisabled, roleOf } from '../dom/roles.js';
import { is, isLive, lineageOf, queryAll, type Scope } from '../dom/tree.js';

// A site's own human check has no vendor's markup, so it is known by what its control says.

const MOST_SCANNED = 200;
const MOST_CHARACTERS = 400;
const MOST_PARTS = 12;
const TICKED = 'input:is([type=checkbox], [type=radio]), [role=checkbox], [role=switch]';
const PRESSED = 'button, input:is([type=button], [type=submit]), [role=button], [role=slider]';
const CANDIDATES = `${TICKED}, ${PRESSED}, label`;
/** Spares nearly every label the closer look. */
const MAY_ASK = /bot|rob[oô]|huma|uman|mens|person|робот|ロボット|机器人/i;

/** The latest that a closer look found, which the quick one might miss. */
let known: WeakRef<Element> | undefined;

const isSmall = (box: Element): boolean => !box.getElementsByTagName('*').item(MOST_PARTS);

function labelsOf(control: Element): (string | null | undefined)[] {
  const scope = control.getRootNode() as Scope;
  const own = [
    control.ariaLabel,
    control.textContent,
    is(control, 'input') && control.matches(PRESSED) ? control.value : '',
  ];
  if (!control.matches(TICKED)) return own;
  const labelled = control.getAttribute('aria-labelledby');
  return [
    ...own,
    labelled && scope.getElementById(labelled)?.textContent,
    ...lineageOf(control, 3).map((box) => (isSmall(box) ? box.textContent : '')),
  ];
}

/** `element` is a control or its label. Labels are read as elements, as a field's `labels` searches the whole document. */
function isOpenCheck(element: Element): boolean {
  const asks = labelsOf(element).some(
    (label) => label && label.length < MOST_CHARACTERS && MAY_ASK.test(label) && asksIfHuman(plainWords(label)),
  );
  const control = asks && (is(element, 'label') ? element.control : element);
  if (!control || isChecked(control) || isDisabled(control) || control.querySelector(':checked, [aria-checked=true]'))
    return false;
  // The box itself is often hidden behind a drawn one. One that lies off the page is a trap that no person sees.
  const shown = control.matches(TICKED) && !isRendered(control) ? control.parentElement : control;
  const { right = 0, bottom = 0 } = shown?.getBoundingClientRect() ?? {};
  return Boolean(shown && isRendered(shown) && right + scrollX > 0 && bottom + scrollY > 0);
}

function remember(controls: Element[]): void {
  const found = controls.find(isOpenCheck);
  if (found) known = new WeakRef(found);
}

/** Looks closely at an element that is about to get input, whatever it is made of. */
export function noteHumanCheckAt(target: Element): void {
  const around = lineageOf(target, 4).filter(isSmall);
  const controls = [...around, ...(target.matches(TICKED) ? ((target as HTMLInputElement).labels ?? []) : [])];
  remember(
    controls.filter(
      (element) => element.matches(CANDIDATES) || (roleOf(element) === 'clickable' && !element.closest('a[href]')),
    ),
  );
}

/** Looks closely at the whole page. */
export function noteHumanChecks(scopes: (Scope | Element)[]): void {
  remember(queryAll(CANDIDATES, scopes));
  for (const leaf of queryAll('div, span, p', scopes))
    if (leaf.childElementCount <= 2 && MAY_ASK.test(leaf.lastChild?.nodeValue ?? '')) noteHumanCheckAt(leaf);
}

/** Quick enough for every action: it reads only the first controls of each scope. */
export function showsHumanCheck(scopes: Scope[]): boolean {
  const remembered = known?.deref();
  if (remembered && isLive(remembered) && isOpenCheck(remembered)) return true;
  const firstOf = (all: ArrayLike<Element>): Element[] => {
    const first: Element[] = [];
    for (let next = all[0]; next && first.length < MOST_SCANNED; next = all[first.length]) first.push(next);
    return first;
  };
  return scopes.some((scope) =>
    ('host' in scope
      ? firstOf(scope.querySelectorAll(CANDIDATES))
      : ['input', 'label', 'button'].flatMap((tag) => firstOf(scope.getElementsByTagName(tag)))
    ).some(isOpenCheck),
  );
}
