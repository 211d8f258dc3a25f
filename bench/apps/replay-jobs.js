// The jobs of replay.js. They are model-written. Each has the values that it is recorded with, those that it is replayed
// with, its steps, and a check of the app's own data. Those whose names end in "*" were first replayed
// only after the others worked.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { api, gitea } from './gitea.js';
import { jupyterlab, NOTEBOOKS } from './jupyterlab.js';
import { sql } from './mariadb.js';
import { phpmyadmin } from './phpmyadmin.js';
import { ACCOUNT } from './site.js';
import { wordpress } from './wordpress.js';

const job = (name, recorded, replayed, steps, isDone) => ({ name, recorded, replayed, steps, isDone });
const hasOne = (database, rows) => sql(`USE ${database}; SELECT COUNT(*) FROM ${rows}`).trim() === '1';
const inBlog = (rows) => hasOne('wordpress', rows);
const inShop = (rows) => hasOne('shop', rows);
const atlas = (path) => api(`repos/${ACCOUNT.user}/atlas${path}`);
const issue = async (title) => (await atlas('/issues?state=all&limit=50')).find((each) => each.title === title);
const file = (name) => readFileSync(join(NOTEBOOKS, name), 'utf8');
const exists = (name) => existsSync(join(NOTEBOOKS, name));
const css = (selector, more) => ({ selector, ...more });
const button = (name, more) => ({ role: 'button', name, ...more });
const link = (name, more) => ({ role: 'link', name, ...more });

async function findPost({ goto, type, hover }, title) {
  await goto('wp-admin/edit.php');
  await type(css('#post-search-input'), title, { submit: true });
  await hover(css('a.row-title'));
}

const wordpressJobs = [
  job(
    'wordpress category',
    ['Boats', 'On the water'],
    ['Old maps', 'On paper'],
    async ({ goto, click, type }, name, description) => {
      await goto('wp-admin/edit.php');
      await click(link('Categories'));
      await type(css('#tag-name'), name);
      await type(css('#tag-description'), description);
      await click(css('#submit'));
    },
    (name, description) =>
      inBlog(
        `wp_terms JOIN wp_term_taxonomy USING (term_id) WHERE name = '${name}' AND description = '${description}'`,
      ),
  ),
  job(
    'wordpress settings',
    ['Notes from outdoors', 'Vienna', 'Sunday'],
    ['A diary', 'Lisbon', 'Friday'],
    async ({ goto, click, type, select }, tagline, zone, day) => {
      await goto('wp-admin/');
      await click(css('#menu-settings > a'));
      await type(css('#blogdescription'), tagline);
      await select(css('#timezone_string'), zone);
      await select(css('#start_of_week'), day);
      await click(button('Save Changes'));
    },
    (tagline, zone) =>
      [tagline, `Europe/${zone}`].every((value) => inBlog(`wp_options WHERE option_value = '${value}'`)),
  ),
  job(
    'wordpress quick edit *',
    ['Summer soup', 'Cold soup'],
    ['Autumn roses', 'Late roses'],
    async (hands, title, renamed) => {
      await findPost(hands, title);
      await hands.click(css('button.editinline'));
      await hands.type(css('#the-list [name=post_title]'), renamed);
      await hands.click(css('#the-list button.save'));
    },
    (title, renamed) =>
      inBlog(`wp_posts WHERE post_title IN ('${title}', '${renamed}') AND post_type = 'post'`) &&
      inBlog(`wp_posts WHERE post_title = '${renamed}' AND post_type = 'post'`),
  ),
  job(
    'wordpress trash',
    ['Winter market'],
    ['Spring bread'],
    async (hands, title) => {
      await findPost(hands, title);
      await hands.click(css('a.submitdelete'));
    },
    (title) => inBlog(`wp_posts WHERE post_title = '${title}' AND post_status = 'trash'`),
  ),
  job(
    'wordpress role',
    ['author1', 'Editor'],
    ['subscriber1', 'Contributor'],
    async ({ goto, click, type, select, check }, user, role) => {
      await goto('wp-admin/users.php');
      await type(css('#user-search-input'), user, { submit: true });
      await check(css('#the-list [type=checkbox]'));
      await select(css('#new_role'), role);
      await click(css('#changeit'));
    },
    (user, role) =>
      inBlog(
        `wp_usermeta JOIN wp_users ON ID = user_id WHERE user_login = '${user}' AND meta_value LIKE '%"${role}"%'`,
      ),
  ),
  job(
    'wordpress approve *',
    ['Reader 10'],
    ['Reader 20'],
    async ({ goto, click, type, hover }, reader) => {
      await goto('wp-admin/');
      await click(css('#menu-comments > a'));
      await type(css('#comment-search-input'), reader, { submit: true });
      await hover(css('#the-comment-list td.comment p'));
      await click(css('#the-comment-list .approve a'));
    },
    (reader) => inBlog(`wp_comments WHERE comment_author = '${reader}' AND comment_approved = '1'`),
  ),
  job(
    'wordpress draft',
    ['Harbour day', 'Boats came in early.'],
    ['Hill walk', 'Fog until noon.'],
    async ({ goto, click, type }, title, text) => {
      await goto('wp-admin/');
      await type(css('#title'), title);
      await type(css('#content'), text);
      await click(css('#save-post'));
    },
    (title, text) =>
      inBlog(`wp_posts WHERE post_title = '${title}' AND post_content LIKE '%${text}%' AND post_status = 'draft'`),
  ),
  job(
    'wordpress bulk edit *',
    ['Summer pond', 'Pending Review'],
    ['Winter walk', 'Private'],
    async ({ goto, click, type, select, check }, title, status) => {
      await goto('wp-admin/edit.php');
      await type(css('#post-search-input'), title, { submit: true });
      await check(css('#cb-select-all-1'));
      await select(css('#bulk-action-selector-bottom'), 'Edit');
      await click(css('#doaction2'));
      await select(css('#bulk-edit [name=_status]'), status);
      await click(css('#bulk_edit'));
    },
    (title, status) => inBlog(`wp_posts WHERE post_title = '${title}' AND post_status = '${status.split(' ')[0]}'`),
  ),
];

async function openTable({ goto, click }, table, tab) {
  await goto('index.php?route=/database/structure&db=shop');
  await click(css('#tablesForm th a', { text: table }));
  if (tab) await click(css('#topmenu a', { text: tab }));
}

async function findProduct(hands, name) {
  await openTable(hands, 'products', 'Search');
  await hands.type(css('#fieldID_1'), name, { submit: true });
}

const phpmyadminJobs = [
  job(
    'phpmyadmin insert',
    ['Tin cup', '4.25'],
    ['Iron pan', '31.00'],
    async (hands, name, price) => {
      await openTable(hands, 'products', 'Insert');
      await hands.type(css('#field_2_3'), name);
      await hands.type(css('#field_3_3'), price);
      await hands.click(css('#insertForm table [type=submit]'));
    },
    (name, price) => inShop(`products WHERE name = '${name}' AND price = ${price}`),
  ),
  job(
    'phpmyadmin edit',
    ['Steel chair', '19.90'],
    ['Glass shelf', '77.10'],
    async (hands, name, price) => {
      await findProduct(hands, name);
      await hands.click(css('.table_results td a', { text: 'Edit' }));
      await hands.type(css('#field_3_3'), price);
      await hands.click(css('#insertForm table [type=submit]'));
    },
    (name, price) => inShop(`products WHERE name = '${name}' AND price = ${price}`),
  ),
  job(
    'phpmyadmin delete *',
    ['Wool bowl'],
    ['Clay rug'],
    async (hands, name) => {
      await findProduct(hands, name);
      await hands.click(css('.table_results td a', { text: 'Delete' }));
      await hands.click(button('OK'));
    },
    (name) => !inShop(`products WHERE name = '${name}'`),
  ),
  job(
    'phpmyadmin query',
    ["UPDATE products SET note = 'first' WHERE id = 9"],
    ["UPDATE products SET note = 'second' WHERE id = 10"],
    async (hands, query) => {
      await openTable(hands, 'products', 'SQL');
      await hands.call('type', { selector: '#sqlqueryform .CodeMirror', text: query });
      await hands.click(css('#button_submit_query'));
    },
    (query) => inShop(`products WHERE ${query.split('SET')[1].replace('WHERE', 'AND')}`),
  ),
  job(
    'phpmyadmin column',
    ['sku', 'VARCHAR', '20'],
    ['shelf_code', 'CHAR', '12'],
    async (hands, name, type, length) => {
      await openTable(hands, 'orders', 'Structure');
      await hands.click(css('#addColumns [type=submit]'));
      await hands.type(css('#field_0_1'), name);
      await hands.select(css('#field_0_2'), type);
      await hands.type(css('#field_0_3'), length);
      await hands.click(css('[name=do_save_data]'));
    },
    (name, type, length) =>
      hasOne(
        'information_schema',
        `columns WHERE table_schema = 'shop' AND column_name = '${name}' AND column_type = '${type}(${length})'`,
      ),
  ),
  job(
    'phpmyadmin copy *',
    ['orders_may'],
    ['orders_june'],
    async (hands, name) => {
      await openTable(hands, 'orders', 'Operations');
      await hands.type(css('#copyTable [name=new_name]'), name);
      await hands.click(css('#copyTable [type=submit]'));
    },
    (name) => inShop(`${name} WHERE id = 60`),
  ),
  job(
    'phpmyadmin database',
    ['archive'],
    ['staging'],
    async ({ goto, click, type }, name) => {
      await goto('index.php');
      await click(css('#topmenu a', { text: 'Databases' }));
      await type(css('#text_create_db'), name);
      await click(css('#buttonGo'));
    },
    (name) => hasOne('information_schema', `schemata WHERE schema_name = '${name}'`),
  ),
  job(
    'phpmyadmin second page',
    ['on page two'],
    ['checked again'],
    async (hands, note) => {
      await openTable(hands, 'products');
      await hands.click(css('.navigation [title=Next]', { nth: 2 }));
      await hands.click(css('.table_results td a', { text: 'Edit', within: 'Wool chair' }));
      await hands.type(css('#field_5_3'), note);
      await hands.click(css('#insertForm table [type=submit]'));
    },
    (note) =>
      inShop(`products WHERE name = 'Wool chair' AND note = '${note}'`) && inShop(`products WHERE note = '${note}'`),
  ),
];

async function openIssue({ goto, click, type }, title) {
  await goto('/tester/atlas');
  await click(css('a.item[href$="/atlas/issues"]'));
  await type(css('[name=q]'), title, { submit: true });
  await click(css('#issue-list a', { text: title }));
}

const giteaJobs = [
  job(
    'gitea issue',
    ['Tiles are blurry', 'Seen at zoom 12.'],
    ['Legend overlaps', 'On small screens.'],
    async ({ goto, click, type }, title, text) => {
      await goto('/tester/atlas');
      await click(css('a.item[href$="/atlas/issues"]'));
      await click(link('New Issue'));
      await type(css('#issue_title'), title);
      await type(css('textarea[name=content]'), text);
      await click(css('.issue-content-right .dropdown', { text: 'Labels' }));
      await click(css('.issue-content-right .menu .item', { text: 'bug' }));
      await click(css('#issue_title'));
      await click(button('Create Issue'));
    },
    async (title, text) => {
      const { body, labels } = await issue(title);
      return body.trim() === text && labels.map(({ name }) => name).join() === 'bug';
    },
  ),
  job(
    'gitea close',
    ['Search is slow', 'Fixed in main.'],
    ['Export fails', 'Works for me.'],
    async (hands, title, comment) => {
      await openIssue(hands, title);
      await hands.type(css('#comment-form textarea'), comment);
      await hands.click(css('#status-button'));
    },
    async (title, comment) => {
      const { state, number } = await issue(title);
      return (
        state === 'closed' && (await atlas(`/issues/${number}/comments`)).some(({ body }) => body.trim() === comment)
      );
    },
  ),
  job(
    'gitea set milestone *',
    ['Login needs docs'],
    ['Search hangs'],
    async (hands, title) => {
      await openIssue(hands, title);
      await hands.click(css('.issue-content-right .dropdown', { text: 'Milestone' }));
      await hands.click(css('.issue-content-right .menu .item', { text: '2.0' }));
    },
    async (title) => (await issue(title)).milestone.title === '2.0',
  ),
  job(
    'gitea label',
    ['docs', 'Needs writing'],
    ['urgent', 'Do it today'],
    async ({ goto, click, type }, name, description) => {
      await goto('/tester/atlas/issues');
      await click(link('Labels'));
      await click(button('New Label'));
      await type(css('.modal [name=title]'), name);
      await type(css('.modal [name=description]'), description);
      await type(css('.modal [name=color]'), '#207de5');
      await click(button('Save'));
    },
    async (name, description) =>
      (await atlas('/labels')).some((label) => label.name === name && label.description === description),
  ),
  job(
    'gitea repository',
    ['compass', 'Bearings'],
    ['sextant', 'Angles of stars'],
    async ({ goto, click, type, check }, name, description) => {
      await goto('/');
      await click(css('#navbar .dropdown:has(.octicon-plus)'));
      await click(css('#navbar a[href$="/repo/create"]'));
      await type(css('#repo_name'), name);
      await check(css('[name=private]'));
      await type(css('#description'), description);
      await click(button('Create Repository'));
    },
    async (name, description) => {
      const repository = await api(`repos/${ACCOUNT.user}/${name}`);
      return repository.private && repository.description === description;
    },
  ),
  job(
    'gitea milestone *',
    ['Spring release', 'Maps first'],
    ['Autumn release', 'Then search'],
    async ({ goto, click, type }, title, description) => {
      await goto('/tester/atlas/issues');
      await click(css('a[href$="/atlas/milestones"]'));
      await click(css('a[href$="/milestones/new"]'));
      await type(css('[name=title]'), title);
      await type(css('textarea[name=content]'), description);
      await click(button('Create Milestone'));
    },
    async (title, description) =>
      (await atlas('/milestones')).some((each) => each.title === title && each.description === description),
  ),
  job(
    'gitea rename',
    ['Map is slow', 'Map takes ages'],
    ['Login fails', 'Cannot sign in'],
    async (hands, title, renamed) => {
      await openIssue(hands, title);
      await hands.click(css('#issue-title-edit-show'));
      await hands.type(css('#issue-title-editor input'), renamed);
      await hands.click(css('#issue-title-editor .primary'));
    },
    async (title, renamed) => !(await issue(title)) && Boolean(await issue(renamed)),
  ),
  job(
    'gitea wiki *',
    ['Getting started', 'Clone it first.'],
    ['How we release', 'Tag, then build.'],
    async ({ goto, click, type }, title, text) => {
      await goto('/tester/atlas/wiki?action=_new');
      await type(css('[name=title]'), title);
      await type(css('textarea[name=content]'), text);
      await click(button('Save Page'));
    },
    async (title, text) =>
      atob((await atlas(`/wiki/page/${title.replaceAll(' ', '-')}`)).content_base64).trim() === text,
  ),
];

async function openLab({ goto, see }) {
  await goto('/lab?reset');
  await see(css('.jp-LauncherCard'));
  await see(css('body:not(:has(#jupyterlab-splash))'));
}

const listed = (name) => css('.jp-DirListing-itemText', { text: name });
const menuItem = (name) => css('.lm-Menu-itemLabel', { text: name });

const jupyterlabJobs = [
  job(
    'jupyterlab folder',
    ['results'],
    ['figures'],
    async (hands, name) => {
      await openLab(hands);
      await hands.click(css('[data-command="filebrowser:create-new-directory"]'));
      await hands.type(css('.jp-DirListing-editor'), name, { submit: true });
    },
    exists,
  ),
  job(
    'jupyterlab edit',
    ['second thoughts'],
    ['third time lucky'],
    async (hands, text) => {
      await openLab(hands);
      await hands.click(listed('notes.txt'), { double: true });
      await hands.type(css('.jp-FileEditor .cm-content'), text);
      await hands.call('press', { keys: 'Control+s' });
    },
    (text) => file('notes.txt').trim() === text,
  ),
  job(
    'jupyterlab save as *',
    ['plan.md'],
    ['outline.md'],
    async (hands, name) => {
      await openLab(hands);
      await hands.click(listed('draft.md'), { double: true });
      await hands.click(css('.jp-FileEditor .cm-content'));
      await hands.click(css('.lm-MenuBar-itemLabel', { text: 'File' }));
      await hands.click(css('.lm-Menu [data-command="docmanager:save-as"]'));
      await hands.type(css('.jp-Dialog input'), name);
      await hands.click(css('.jp-Dialog .jp-mod-accept'));
    },
    (name) => file(name) === '# Draft\n',
  ),
  job(
    'jupyterlab new file',
    ['todo.txt'],
    ['done.txt'],
    async (hands, name) => {
      await openLab(hands);
      await hands.click(listed('old.txt'), { right: true });
      await hands.click(menuItem('New File'));
      await hands.type(css('.jp-DirListing-editor'), name, { submit: true });
    },
    exists,
  ),
  job(
    'jupyterlab terminal',
    [`touch ${NOTEBOOKS}/one.log`],
    [`touch ${NOTEBOOKS}/two.log`],
    async (hands, command) => {
      await openLab(hands);
      await hands.click(css('.jp-LauncherCard', { text: 'Terminal' }));
      await hands.call('type', { selector: '.xterm', text: command, submit: true, timeout: 20_000 });
    },
    (command) => existsSync(command.split(' ')[1]),
  ),
  job(
    'jupyterlab subfolder *',
    ['january'],
    ['february'],
    async (hands, name) => {
      await openLab(hands);
      await hands.click(listed('archive'), { double: true });
      await hands.click(css('[data-command="filebrowser:create-new-directory"]'));
      await hands.type(css('.jp-DirListing-editor'), name, { submit: true });
    },
    (name) => exists(`archive/${name}`),
  ),
];

export const apps = [
  { url: wordpress.url, fields: ['#user_login', '#user_pass'], jobs: wordpressJobs },
  { url: phpmyadmin.url, fields: ['#input_username', '#input_password'], jobs: phpmyadminJobs },
  { url: gitea.url, fields: ['#user_name', '#password'], jobs: giteaJobs },
  { url: jupyterlab.url, fields: [undefined, '#password_input'], jobs: jupyterlabJobs },
];
