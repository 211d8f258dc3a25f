// Tasks for a model to do on the apps, each judged by the app's own data. They are model-written.
//   node bench/apps/tasks.js list     prints them for the model
//   node bench/apps/tasks.js judge    says which are done
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { api, gitea } from './gitea.js';
import { jupyterlab, NOTEBOOKS } from './jupyterlab.js';
import { sql } from './mariadb.js';
import { phpmyadmin } from './phpmyadmin.js';
import { ACCOUNT } from './site.js';
import { wordpress } from './wordpress.js';

const answers = (database, query, wanted) => () => sql(`USE ${database}; ${query}`).trim() === wanted;
const atlas = (path) => api(`repos/${ACCOUNT.user}/atlas${path}`);
const issue = async (title) => (await atlas('/issues?state=all&limit=50')).find((each) => each.title === title);
const file = (name) => readFileSync(join(NOTEBOOKS, name), 'utf8');
const exists = (name) => existsSync(join(NOTEBOOKS, name));
const categoriesOf = (
  title,
) => `SELECT GROUP_CONCAT(name ORDER BY name) FROM wp_posts JOIN wp_term_relationships ON object_id = ID
  JOIN wp_term_taxonomy USING (term_taxonomy_id) JOIN wp_terms USING (term_id) WHERE post_title = '${title}' AND post_status = 'publish'`;

const byApp = new Map([
  [
    wordpress,
    [
      [
        'Publish a new post titled "Harbour day", with the text "Boats came in early.", in the category Travel alone.',
        answers('wordpress', `${categoriesOf('Harbour day')} AND post_content LIKE '%Boats came in early.%'`, 'Travel'),
      ],
      [
        'Approve the pending comment of Reader 10, and move that of Reader 20 to the trash.',
        answers(
          'wordpress',
          "SELECT GROUP_CONCAT(comment_approved ORDER BY comment_author) FROM wp_comments WHERE comment_author IN ('Reader 10', 'Reader 20')",
          '1,trash',
        ),
      ],
      [
        'Make the user author1 an Editor, with the first name Noor.',
        answers(
          'wordpress',
          `SELECT COUNT(*) FROM wp_usermeta JOIN wp_users ON ID = user_id WHERE user_login = 'author1'
          AND ((meta_key = 'wp_capabilities' AND meta_value LIKE '%"editor"%') OR (meta_key = 'first_name' AND meta_value = 'Noor'))`,
          '2',
        ),
      ],
      [
        'Set the tagline to "Notes from outdoors", the time zone to Vienna, and the week to start on Sunday.',
        answers(
          'wordpress',
          "SELECT GROUP_CONCAT(option_value ORDER BY option_name) FROM wp_options WHERE option_name IN ('blogdescription', 'start_of_week', 'timezone_string')",
          'Notes from outdoors,0,Europe/Vienna',
        ),
      ],
      [
        'Move the posts "Summer soup" and "Autumn roses" to the trash, and no others.',
        answers(
          'wordpress',
          "SELECT GROUP_CONCAT(post_title ORDER BY post_title) FROM wp_posts WHERE post_status = 'trash'",
          'Autumn roses,Summer soup',
        ),
      ],
    ],
  ],
  [
    phpmyadmin,
    [
      [
        'In the database shop, set the price of the product with id 33 to 19.90, through its Edit form.',
        answers('shop', 'SELECT GROUP_CONCAT(id) FROM products WHERE price = 19.90', '33'),
      ],
      [
        'Add an order for product 7, with quantity 12 and status paid, through the Insert form.',
        answers('shop', 'SELECT CONCAT(product_id, status) FROM orders WHERE quantity = 12', '7paid'),
      ],
      [
        'Delete the order with id 41 through the Browse page, and no other.',
        answers('shop', 'SELECT CONCAT(COUNT(*), SUM(id = 41)) FROM orders WHERE id <= 60', '590'),
      ],
      [
        'Add a column sku, VARCHAR of length 20, to products, through the Structure page.',
        answers(
          'information_schema',
          "SELECT column_type FROM columns WHERE table_schema = 'shop' AND column_name = 'sku'",
          'varchar(20)',
        ),
      ],
      [
        "On the SQL page of products, replace the query with UPDATE products SET note = 'low' WHERE stock < 3 and run it.",
        answers('shop', "SELECT SUM((stock < 3) != (note <=> 'low')) FROM products", '0'),
      ],
    ],
  ],
  [
    gitea,
    [
      [
        'In tester/atlas, open an issue "Tiles are blurry" with the text "Seen at zoom 12.", the label bug and the milestone 2.0.',
        async () => {
          const { body, labels, milestone } = await issue('Tiles are blurry');
          return (
            body.trim() === 'Seen at zoom 12.' &&
            labels.map(({ name }) => name).join() === 'bug' &&
            milestone.title === '2.0'
          );
        },
      ],
      [
        'Comment "Fixed in main." on the issue "Search is slow", and close it.',
        async () => {
          const { state, number } = await issue('Search is slow');
          return (
            state === 'closed' &&
            (await atlas(`/issues/${number}/comments`)).map(({ body }) => body.trim()).join() === 'Fixed in main.'
          );
        },
      ],
      [
        'Create the label "docs", with the description "Needs writing", and make it the only label of the issue "Export needs docs".',
        async () =>
          (await issue('Export needs docs')).labels.map(({ name, description }) => `${name}: ${description}`).join() ===
          'docs: Needs writing',
      ],
      [
        'Add a file NOTES.md to tester/atlas that holds just "Check the tiles", with the commit message "Add notes".',
        async () =>
          atob((await atlas('/contents/NOTES.md')).content).trim() === 'Check the tiles' &&
          (await atlas('/commits'))[0].commit.message.trim() === 'Add notes',
      ],
      [
        'Create a private repository "compass", with the description "Bearings", and initialise it.',
        async () => {
          const repository = await api(`repos/${ACCOUNT.user}/compass`);
          return repository.private && repository.description === 'Bearings' && !repository.empty;
        },
      ],
    ],
  ],
  [
    jupyterlab,
    [
      ['Rename old.txt to kept.txt.', () => file('kept.txt') === 'unused\n' && !exists('old.txt')],
      [
        'Replace the content of notes.txt with "second thoughts", and save it.',
        () => file('notes.txt').trim() === 'second thoughts',
      ],
      ['Move draft.md into the folder archive.', () => exists('archive/draft.md') && !exists('draft.md')],
      [
        'Delete scratch.txt, and create a folder named results, both in the top folder.',
        () => !exists('scratch.txt') && exists('results'),
      ],
      [
        'Create a Python notebook sums.ipynb in the top folder, run print(6 * 7) in it, and save it.',
        () => JSON.parse(file('sums.ipynb')).cells.some(({ outputs }) => outputs?.[0]?.text?.join('').trim() === '42'),
      ],
    ],
  ],
]);

export const tasks = [...byApp].flatMap(([app, list]) =>
  list.map(([goal, check], index) => ({
    name: `${app.name}-${index + 1}`,
    app,
    goal,
    isDone: () => (async () => Boolean(await check()))().catch(() => false),
  })),
);

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const { name, app, goal, isDone } of tasks) {
    if (process.argv[2] !== 'list') console.log(name, (await isDone()) ? 'passed' : 'FAILED');
    else if (!name.endsWith('-1')) console.log(`${name}: ${goal}`);
    else
      console.log(`\n${app.name}: ${app.url} (user ${ACCOUNT.user}, password ${ACCOUNT.password})\n${name}: ${goal}`);
  }
}
