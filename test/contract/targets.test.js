import { describe, expect, test } from 'vitest';
import { refOf } from '../support/index.js';
import { button, expectFailure, expectRefusal, refInRow, repeat, useContract } from './judge.js';

const { site, tsaagan, open, ref, snapshot } = useContract();

describe('naming a target', () => {
  const buttons = `${button('draft', 'Save draft')}${button('save', 'Save')}<p>Save your work often.</p>`;

  test.for([
    { text: 'Save' },
    { text: '  save ' },
    { target: 'Save' },
    { role: 'button', name: 'Save' },
    { selector: 'button#save' },
  ])('%j is the whole match, not the longer one', async (args) => {
    const page = await open(buttons);
    await tsaagan.ok('click', args);
    expect(await page.clicks()).toEqual(['save']);
  });

  test('a ref works with or without its letter, and as a bare word', async () => {
    const page = await open(buttons);
    const save = await ref('"Save"');
    for (const args of [{ ref: save }, { ref: save.slice(1) }, { target: save }]) await tsaagan.ok('click', args);
    expect(await page.clicks()).toEqual(['save', 'save', 'save']);
  });

  test.for([`Say "hi" \\ it's (a+b)*[c]`, '</script> `$&` 保存', 'Größe\u00a0ändern'])(
    '%s is plain text',
    async (label) => {
      const page = await open(button('other', 'Other') + button('odd', label.replace('<', '&lt;')));
      await tsaagan.ok('click', { text: label.replace('\u00a0', ' ') });
      expect(await page.clicks()).toEqual(['odd']);
    },
  );

  test.for([
    ['Don’t save…', "don't save..."],
    ['Cafe\u0301', 'Café'],
    ['Zu&shy;rück', 'Zurück'],
    ['<b>S</b>ign<br>in', 'Sign in'],
  ])('%s is found as a person would type it', async ([label, text]) => {
    const page = await open(button('other', 'Other') + button('odd', label));
    await tsaagan.ok('click', { text });
    expect(await page.clicks()).toEqual(['odd']);
  });

  test.for([
    ['Subscribe', 'Unsubscribe'],
    ['Plan 1', 'Plan 10'],
  ])('%s does not match %s', async ([text, label]) => {
    const page = await open(button('other', label));
    await expectRefusal(await tsaagan.call('click', { text }), page, 'not_found');
  });

  test('a disabled match is not passed over for a longer one', async () => {
    const page = await open(button('save', 'Save', 'disabled') + button('leave', 'Save and leave'));
    await expectRefusal(await tsaagan.call('click', { text: 'Save' }), page, 'disabled');
  });

  test("`within` does not borrow another row's button", async () => {
    const page = await open(`<div><div><b>Ann</b></div><div><b>Bob</b> ${button('bob', 'Edit')}</div></div>`);
    await expectRefusal(await tsaagan.call('click', { text: 'Edit', within: 'Ann' }), page, 'not_found');
  });

  test('a hidden twin is no rival', async () => {
    const page = await open(`<div hidden>${button('mobile', 'Menu')}</div>${button('desktop', 'Menu')}`);
    await tsaagan.ok('click', { text: 'Menu' });
    expect(await page.clicks()).toEqual(['desktop']);
  });

  test.for([{ text: 'Edit' }, { role: 'button', name: 'Edit' }, { selector: 'button' }])(
    '%j with equal matches is refused, listing refs that work',
    async (args) => {
      const page = await open(`<ul><li>Alice ${button('alice', 'Edit')}<li>Bob ${button('bob', 'Edit')}</ul>`);
      const result = await tsaagan.call('click', args);
      await expectRefusal(result, page, 'ambiguous_target');
      const listed = [...new Set(JSON.stringify(result).match(/\be\d+\b/g))];
      expect(listed).toHaveLength(2);
      await tsaagan.ok('click', { ref: listed[1] });
      expect(await page.clicks()).toEqual(['bob']);
    },
  );

  test('`within` prefers the row that matches whole', async () => {
    const page = await open(
      `<table>${['Anna', 'Ann', 'Joanne'].map((n) => `<tr><td>${n}<td>${button(n, 'Edit')}`).join('')}</table>`,
    );
    await tsaagan.ok('click', { text: 'Edit', within: 'Ann' });
    expect(await page.clicks()).toEqual(['Ann']);
  });

  test.for([{ selector: '#none' }, { role: 'link', name: 'Save' }, { text: 'Publish' }, { ref: 'e999999' }])(
    '%j matches nothing, and nothing is clicked',
    async (args) => {
      const page = await open(buttons);
      await expectRefusal(await tsaagan.call('click', args), page, 'not_found', 'stale_ref');
    },
  );

  test.for(['div', 'span', 'td'])('a %s with only a listener is reachable', async (tag) => {
    const element = `<${tag} id="plain">Open report</${tag}>`;
    const page = await open(`${tag === 'td' ? `<table><tr><td>Q3</td>${element}</table>` : element}
      <script>plain.addEventListener('click', () => document.body.append('Opened'))</script>`);
    await tsaagan.ok('click', { text: 'Open report' });
    expect(await page.clicks()).toEqual(['plain']);
  });
});

describe('a ref keeps its meaning', () => {
  const layouts = {
    table: ['<table><tbody id="list"></table>', 'tr', '<td class="who"></td><td><button>Delete</button></td>'],
    list: ['<ul id="list"></ul>', 'li', '<span class="who"></span> <button>Delete</button>'],
    cards: ['<div id="list"></div>', 'div', '<div><h3 class="who"></h3></div><div><button>Delete</button></div>'],
  };
  const listPage = ([container, tag, content]) => `${container}<script>
    const rebuild = (names) => { list.replaceChildren(); recycle(names) };
    const recycle = (names) => {
      while (list.children.length > names.length) list.lastChild.remove();
      while (list.children.length < names.length) list.appendChild(document.createElement('${tag}')).innerHTML = '${content}';
      names.forEach((name, index) => { list.children[index].querySelector('.who').textContent = name });
    };
    list.onclick = ({ target }) => {
      const row = target.closest('#list > *');
      saw(row.querySelector('.who').textContent);
      row.remove();
    };
    rebuild(['Invoice 1', 'Invoice 2', 'Invoice 3'])</script>`;

  describe.for(Object.keys(layouts))('in a %s', (layout) => {
    const deleteSecondAfter = async (change, args) => {
      const page = await open(listPage(layouts[layout]));
      const second = refInRow(await snapshot(), 'Invoice 2', '"Delete"');
      await page.eval(change);
      return { page, result: await tsaagan.call('click', { ref: second, confirm: true, ...args }) };
    };

    test.for([
      `rebuild(['Invoice 3', 'Invoice 1', 'Invoice 2'])`,
      `recycle(['Invoice 2', 'Invoice 22', 'Invoice 3'])`,
      'list.append(list.children[1])',
    ])('it follows its row after %s', async (change) => {
      const { page, result } = await deleteSecondAfter(change);
      expect(await page.saw(), JSON.stringify(result)).toEqual(['Invoice 2']);
      expect(result.ok).toBe(true);
    });

    test.for([
      `recycle(['Invoice 1', 'Invoice 3'])`,
      `recycle(['Invoice 21', 'Invoice 22', 'Invoice 23'])`,
      `rebuild(['Invoice 3'])`,
      `rebuild(['Invoice 2', 'Invoice 2'])`,
    ])('it is refused after %s', async (change) => {
      const { page, result } = await deleteSecondAfter(change);
      await expectRefusal(result, page, 'stale_ref', 'ambiguous_target');
    });
  });

  test('healing is reported, and can be forbidden', async () => {
    const page = await open(`<main id="app">${button('save', 'Save')}</main>`);
    const save = await ref('Save');
    await page.eval('app.innerHTML += ""');
    await expectRefusal(await tsaagan.call('click', { ref: save, heal: false }), page, 'stale_ref');
    expect(await tsaagan.ok('click', { ref: save })).toMatchObject({ selfHealed: true });
    expect(await page.clicks()).toEqual(['save']);
  });

  test.for([
    'follow.remove()',
    'follow.textContent = "Unfollow"',
    'follow.ariaLabel = "Block"',
    'follow.role = "switch"',
  ])('it is refused after %s', async (change) => {
    const page = await open(button('follow', 'Follow'));
    const follow = await ref('Follow');
    await page.eval(change);
    await expectRefusal(await tsaagan.call('click', { ref: follow }), page, 'stale_ref');
  });

  test('a label that changes as the pointer arrives is not clicked', async () => {
    const page = await open(`<p style="height:333px"></p>
      ${button('follow', 'Keep', `style="width:200px" onmousemove="this.textContent = 'Discard'"`)}
      <script>follow.addEventListener('click', () => saw(follow.textContent))</script>`);
    await tsaagan.call('click', { text: 'Keep' });
    expect(await page.saw()).not.toContain('Discard');
  });

  test('it never moves to another page, and its number is not reused there', async () => {
    await open(button('first', 'Continue'));
    const old = await ref('Continue');
    const page = await open(button('second', 'Continue'));
    expect(await ref('Continue')).not.toBe(old);
    await expectRefusal(await tsaagan.call('click', { ref: old }), page, 'stale_ref');
  });

  test('it never moves to another route of a single-page app', async () => {
    const page = await open(`<main id="app">${button('approve', 'Approve')}</main>`);
    const old = await ref('Approve');
    await page.eval('history.pushState(null, "", "/orders/2"); app.innerHTML += ""');
    await expectRefusal(await tsaagan.call('click', { ref: old }), page, 'stale_ref');
  });

  test('it is the same in each snapshot', async () => {
    const page = await open(button('save', 'Save'));
    const before = await ref('Save');
    await page.eval('document.body.insertAdjacentHTML("afterbegin", "<button>New</button>")');
    expect(await ref('Save')).toBe(before);
  });
});

describe('shadow roots and frames', () => {
  const controls = `<label>Note <input oninput="saw(this.value)"></label>
    <button class="deep" style="font:20px sans-serif" onclick="saw(event.isTrusted && 'clicked'); this.after('Done')">Approve</button>`;
  const shadow = (mode) => (html) => `<div><template shadowrootmode="${mode}">${html}</template></div>`;
  const frame = (origin) => (html, pages) => {
    const page = site.page(html, { origin });
    pages.push(page);
    const size = `width:${350 + pages.length * 150}px;height:${60 + pages.length * 130}px`;
    return `<p>Frame below</p><iframe src="${page}" style="${size};margin-left:30px;border:7px solid;padding:9px"></iframe>`;
  };
  const layers = {
    open: { wrap: shadow('open') },
    closed: { wrap: shadow('closed'), gap: 'closedShadowRoots' },
    same: { wrap: frame('main') },
    sibling: { wrap: frame('sibling'), gap: 'crossOriginFrames' },
    foreign: { wrap: frame('foreign'), gap: 'crossOriginFrames' },
  };

  test.for([
    'open',
    'closed',
    'same',
    'sibling',
    'foreign',
    'open > same > open',
    'closed > foreign > closed',
    'foreign > same',
  ])('controls inside %s are reached', async (nesting) => {
    const path = nesting.split(' > ').map((name) => layers[name]);
    const pages = [];
    pages.push(await open(path.reduceRight((html, { wrap }) => wrap(html, pages), controls)));
    const [inner] = pages;
    await inner.eval('new Promise((done) => document.readyState === "complete" ? done() : onload = () => done())');

    if (path.some(({ gap }) => gap && tsaagan.cannotSee(gap))) {
      const result = await tsaagan.ok('click', { text: 'Approve' });
      expect(result.via.perception).toBe('ocr');
      expect(await inner.saw()).toEqual(['clicked']);
      return;
    }
    const seen = await snapshot();
    await tsaagan.ok('type', { ref: refOf(seen, 'textbox "Note"'), text: 'fine' });
    expect((await inner.saw()).at(-1)).toBe('fine');
    const result = await tsaagan.ok('click', { ref: refOf(seen, 'button "Approve"') });
    expect(result.verify.changes.join('\n')).toContain('Done');
    await tsaagan.ok('click', { selector: '.deep' });
    await tsaagan.ok('click', { text: 'Approve' });
    expect((await inner.saw()).filter((entry) => entry === 'clicked')).toHaveLength(3);
  });

  test.for(['main', 'foreign'])('a cover over a frame of the %s origin gets no click', async (origin) => {
    const inner = site.page(button('inner', 'Approve'), { origin });
    const page = await open(
      `<iframe src="${inner}"></iframe><div style="position:fixed;inset:0;background:white"></div>`,
    );
    await inner.opened();
    const unseen = origin === 'foreign' && tsaagan.cannotSee('crossOriginFrames');
    await expectRefusal(await tsaagan.call('click', { text: 'Approve' }), page, unseen ? 'not_found' : 'covered');
    expect(await inner.events()).toEqual([]);
  });

  test('a target far down a scaled frame that is far down the page is hit', async () => {
    const inner = site.page(repeat(80, (n) => `<p>${button(`b${n}`, `Item ${n}`)}</p>`));
    await open(`<div style="height:2500px"></div><iframe src="${inner}" style="scale:.7" height="300"></iframe>`);
    await inner.opened();
    await tsaagan.ok('click', { text: 'Item 61' });
    expect(await inner.clicks()).toEqual(['b61']);
  });

  test('a page with a strict content security policy is worked like any other', async () => {
    const policy = `default-src 'none'; script-src 'self'; connect-src 'self'; require-trusted-types-for 'script'`;
    const page = await open('<details><summary id="more">More</summary>Small print</details>', {
      headers: { 'content-security-policy': policy },
    });
    await tsaagan.ok('click', { text: 'More', expectText: 'Small print' });
    expect(await page.clicks()).toEqual(['more']);
  });

  test('a page that redefines built-ins does not mislead', async () => {
    const page = await open(`${button('real', 'Real')}${button('decoy', 'Decoy')}<script>
      Element.prototype.getBoundingClientRect = () => new DOMRect(60, 8, 40, 20);
      document.elementFromPoint = () => real; JSON.parse = ((parse) => (text) => ({ ...parse(text), op: 0 }))(JSON.parse);
      window.__tsaagan = { call: () => '{}' }</script>`);
    await tsaagan.ok('click', { text: 'Real' });
    expect(await page.clicks()).toEqual(['real']);
  });
});

describe('a modal over twenty buttons', () => {
  const behind = repeat(20, (n) => button(`b${n}`, `Behind ${n}`)) + button('other', 'Close');
  const content = `<h2>Terms</h2>${button('close', 'Close')}`;

  test.for(
    Object.entries({
      'a dialog element': `<dialog id="modal">${content}</dialog><script>modal.showModal()</script>`,
      'an ARIA dialog': `<div style="position:fixed;inset:0;background:#0008">
        <div role="dialog" aria-modal="true" style="margin:100px;background:white">${content}</div></div>`,
      'a plain overlay': `<div style="position:fixed;inset:0;background:#0008"></div>
        <div style="position:fixed;inset:100px;background:white">${content}</div>`,
    }),
  )('as %s hides what is behind it', async ([, modal]) => {
    const page = await open(behind + modal);
    const seen = await snapshot();
    expect(seen).toContain('Terms');
    expect(seen).not.toContain('Behind');
    expectFailure(await tsaagan.call('click', { selector: '#b3' }), 'covered');
    await tsaagan.ok('click', { text: 'Close' });
    expect(await page.clicks()).toEqual(['close']);
  });
});
