// The tasks of shown.js. `show` is the person at work, with the `shown` values; a replay gets the `other` ones.
// The first task of each app signs in.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { api, gitea } from './gitea.js';
import { jupyterlab, NOTEBOOKS } from './jupyterlab.js';
import { sql } from './mariadb.js';
import { phpmyadmin } from './phpmyadmin.js';
import { ACCOUNT } from './site.js';
import { wordpress } from './wordpress.js';

const query = (database, text) => sql(`USE ${database}; ${text}`).trim();
const atlas = (path) => api(`repos/${ACCOUNT.user}/atlas${path}`);
const at = ({ url }, path) => new URL(path, url).href;
const css = (selector) => ({ selector });
const link = (name) => ({ role: 'link', name });
const button = (name) => ({ role: 'button', name });

/** Types with a wrong letter in the middle, which is then taken back. */
async function mistype(person, text) {
  await person.type(`${text.slice(0, 3)}q`);
  await person.press('BackSpace');
  await person.type(text.slice(3));
}

async function retype(person, field, text) {
  await person.click(field);
  await person.press('ctrl+a');
  await mistype(person, text);
}

/** In the browser's own drop-down list, by its first letters. */
async function pick(person, list, option) {
  await person.click(list);
  await person.type(`${option}\n`);
}

async function signIn(person, userField) {
  await retype(person, userField, ACCOUNT.user);
  await person.press('Tab');
  await mistype(person, ACCOUNT.password);
  await person.press('Return');
}

export const tasks = [
  {
    name: 'wordpress-category',
    url: wordpress.url,
    shown: { name: 'Sailing', parent: 'Travel', about: 'Boats and harbours' },
    other: { name: 'Baking', parent: 'Cooking', about: 'Bread and cakes' },
    async show(person, { name, parent, about }) {
      await signIn(person, css('#user_login'));
      await person.click(css('#menu-media > a'));
      await person.see({ role: 'heading', name: 'Media Library' });
      await person.press('alt+Left');
      await person.see({ role: 'heading', name: 'Dashboard' });
      await person.point(css('#menu-posts > a'));
      await person.click(link('Categories'));
      await person.click(css('#tag-slug'));
      await person.type('Sa');
      await person.press('BackSpace', 'BackSpace');
      await retype(person, css('#tag-name'), name);
      await pick(person, css('#parent'), 'Garden');
      await pick(person, css('#parent'), parent);
      await retype(person, css('#tag-description'), about);
      await person.click(css('#submit'));
      await person.see(link(name));
    },
    isDone: ({ name, parent, about }) =>
      query(
        'wordpress',
        `SELECT CONCAT(up.name, description) FROM wp_terms own JOIN wp_term_taxonomy USING (term_id)
        JOIN wp_terms up ON up.term_id = parent WHERE own.name = '${name}'`,
      ) ===
      parent + about,
  },
  {
    name: 'wordpress-quick-edit',
    url: at(wordpress, '/wp-admin/edit.php'),
    shown: { post: 'Summer soup', tag: 'lunch' },
    other: { post: 'Autumn roses', tag: 'thorns' },
    async show(person, { post, tag }) {
      await retype(person, css('#post-search-input'), post);
      await person.press('Return');
      await person.see('Search results for');
      await person.point(css('a.row-title'));
      await person.click(css('button.editinline'));
      await person.click(css('.inline-editor [name=ping_status]'));
      await retype(person, css('.inline-editor textarea.tax_input_post_tag'), tag);
      await person.click(css('.inline-editor [name=sticky]'));
      await person.click(css('.inline-editor [name=ping_status]'));
      await person.click(css('.inline-editor button.save'));
      await person.see(link(tag));
    },
    isDone: ({ post, tag }) =>
      query(
        'wordpress',
        `SELECT GROUP_CONCAT(post_title, ping_status, (SELECT option_value LIKE CONCAT('%i:', ID, ';%') FROM wp_options WHERE option_name = 'sticky_posts'))
        FROM wp_posts JOIN wp_term_relationships ON object_id = ID JOIN wp_term_taxonomy USING (term_taxonomy_id)
        JOIN wp_terms USING (term_id) WHERE name = '${tag}'`,
      ) === `${post}open1`,
  },
  {
    name: 'wordpress-settings',
    url: at(wordpress, '/wp-admin/'),
    shown: { tagline: 'Notes from outdoors', day: 'Sunday' },
    other: { tagline: 'Letters from home', day: 'Friday' },
    async show(person, { tagline, day }) {
      await person.click(css('#show-settings-link'));
      await person.see('Screen elements');
      await person.click(css('#show-settings-link'));
      await person.click(css('#menu-settings > a'));
      await retype(person, css('#blogdescription'), 'A first try');
      await person.click({ role: 'heading', name: 'General Settings' });
      await pick(person, css('#start_of_week'), day);
      await retype(person, css('#blogdescription'), tagline);
      await person.click(css('#submit'));
      await person.see('Settings saved');
    },
    isDone: ({ tagline, day }) =>
      query(
        'wordpress',
        "SELECT GROUP_CONCAT(option_value ORDER BY option_name) FROM wp_options WHERE option_name IN ('blogdescription', 'start_of_week')",
      ) === `${tagline},${{ Sunday: 0, Friday: 5 }[day]}`,
  },
  {
    name: 'phpmyadmin-insert',
    url: phpmyadmin.url,
    shown: { name: 'Cork mat', price: '12.50' },
    other: { name: 'Tin cup', price: '4.25' },
    async show(person, { name, price }) {
      await signIn(person, css('#input_username'));
      await person.click(link('shop'));
      await person.click({ ...link('Insert'), within: 'products' });
      await retype(person, css('#field_3_3'), '99.99');
      await retype(person, css('#field_2_3'), name);
      await retype(person, css('#field_3_3'), price);
      await person.click(css('.insertRowTable input[type=submit]'));
      await person.see('1 row inserted');
    },
    isDone: ({ name, price }) =>
      query('shop', `SELECT GROUP_CONCAT(price) FROM products WHERE name = '${name}'`) === price,
  },
  {
    name: 'phpmyadmin-sql',
    url: at(phpmyadmin, '/index.php?route=/database/structure&db=shop'),
    shown: { statement: "UPDATE products SET note = 'low' WHERE id = 3" },
    other: { statement: "UPDATE products SET note = 'new' WHERE id = 7" },
    async show(person, { statement }) {
      await person.click(css('#topmenu a[href*="/database/sql"]'));
      await person.click(css('.CodeMirror'));
      await mistype(person, statement);
      await person.click(css('#button_submit_query'));
      await person.see('1 row affected');
    },
    isDone: ({ statement }) =>
      query('shop', `SELECT note FROM products WHERE id = ${statement.at(-1)}`) === statement.split("'")[1],
  },
  {
    name: 'gitea-issue',
    url: gitea.url,
    shown: { title: 'Tiles are blurry', text: 'Seen at zoom 12.', label: 'bug' },
    other: { title: 'Add a scale bar', text: 'In miles too.', label: 'feature' },
    async show(person, { title, text, label }) {
      await signIn(person, css('#user_name'));
      await person.click(css('.repo-owner-name-list a[href$="/atlas"]'));
      await person.click(css('a.item[href$="/atlas/issues"]'));
      await person.click(link('New Issue'));
      await retype(person, css('#issue_title'), title);
      await retype(person, css('textarea[name=content]'), text);
      await person.click(css('.issue-content-right .dropdown:has([data-scope]), .issue-content-right .select-label'));
      await person.click(label);
      await person.click(css('#issue_title'));
      await person.click(button('Create Issue'));
      await person.see(css('#status-button'));
    },
    async isDone({ title, text, label }) {
      const { body, labels } = (await atlas('/issues?limit=50')).find((each) => each.title === title);
      return body.trim() === text && labels.map(({ name }) => name).join() === label;
    },
  },
  {
    name: 'gitea-repository',
    url: at(gitea, '/'),
    shown: { name: 'compass', about: 'Bearings', licence: 'MIT' },
    other: { name: 'sextant', about: 'Angles of stars', licence: 'Unlicense' },
    async show(person, { name, about, licence }) {
      await person.click(css('#navbar .dropdown:has(a[href$="/repo/create"])'));
      await person.click(css('#navbar a[href$="/repo/create"]'));
      await retype(person, css('#repo_name'), name);
      await person.click(css('input[name=private]'));
      await retype(person, css('#description'), about);
      await person.click(css('.dropdown:has(input[name=license])'));
      await person.type(licence);
      await person.click(css(`.dropdown .item[data-value="${licence}"]`));
      await person.click(button('Create Repository'));
      await person.see('Initial commit');
    },
    async isDone({ name, about, licence }) {
      const repository = await api(`repos/${ACCOUNT.user}/${name}`);
      const text = atob((await api(`repos/${ACCOUNT.user}/${name}/contents/LICENSE`)).content);
      return (
        repository.private && repository.description === about && text.includes(licence === 'MIT' ? 'MIT' : 'unlicense')
      );
    },
  },
  {
    name: 'gitea-comment',
    url: at(gitea, `/${ACCOUNT.user}/atlas/issues`),
    shown: { issue: 'Search is slow', comment: 'Fixed in main.' },
    other: { issue: 'Login fails', comment: 'Works for me now.' },
    async show(person, { issue, comment }) {
      await retype(person, css('input[name=q]'), issue);
      await person.press('Return');
      await person.see(css(`input[name=q][value="${issue}"]`));
      await person.click(link(issue));
      await retype(person, css('#comment-form textarea[name=content]'), comment);
      await person.click(css('#status-button'));
      await person.see('closed this issue');
    },
    async isDone({ issue, comment }) {
      const { state, number } = (await atlas('/issues?state=all&limit=50')).find(({ title }) => title === issue);
      return (
        state === 'closed' &&
        (await atlas(`/issues/${number}/comments`)).map(({ body }) => body.trim()).join() === comment
      );
    },
  },
  {
    name: 'jupyterlab-folder',
    url: jupyterlab.url,
    shown: { folder: 'results' },
    other: { folder: 'figures' },
    async show(person, { folder }) {
      await person.click(css('#password_input'));
      await mistype(person, ACCOUNT.password);
      await person.press('Return');
      await person.see(css('.jp-Launcher'));
      await person.click({ role: 'menuitem', name: 'Edit' });
      await person.press('Escape');
      await person.click(css('[data-command="filebrowser:create-new-directory"]'));
      await person.see(css('.jp-DirListing-editor'));
      await mistype(person, folder);
      await person.press('Return');
      await person.see(folder);
    },
    isDone: ({ folder }) => existsSync(join(NOTEBOOKS, folder)),
  },
  {
    name: 'jupyterlab-edit',
    url: at(jupyterlab, '/lab?reset'),
    shown: { text: 'second thoughts' },
    other: { text: 'third time lucky' },
    async show(person, { text }) {
      await person.see(css('.jp-Launcher'));
      await person.click('old.txt');
      await person.click('notes.txt', { double: true });
      await retype(person, css('.jp-FileEditor .cm-content'), text);
      await person.press('ctrl+s');
    },
    isDone: ({ text }) => readFileSync(join(NOTEBOOKS, 'notes.txt'), 'utf8').trim() === text,
  },
];
