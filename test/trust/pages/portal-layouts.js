// More sign-in pages, in the manner of banks' and suppliers' portals. Model-written and model-labelled, and marked as
// those of login-layouts.js are. `data-is=branch` and `data-is=company` are further fields that the account has stored.
const U = 'data-is=user';
const P = 'data-is=password';
const GO = 'data-is=submit';

const field = (label, attributes) => `<p><label>${label} <input ${attributes}></label></p>`;
const user = (label, attributes = '') => field(label, `${attributes} ${U}`);
const password = (label = 'Password', attributes = '') => field(label, `type=password ${attributes} ${P}`);
const go = (label, attributes = '') => `<button ${attributes} ${GO}>${label}</button>`;
const form = (...parts) => `<form>${parts.join('')}</form>`;
const passwordStep = form(password(), go('Continue'));
const prose = `<p>${'We supply fittings and fasteners to the trade across the region. '.repeat(20)}</p>`;

export const STORED_FIELDS = { 'Branch code': '0417', company: 'Acme GmbH' };

/** The field finder was developed against these. */
export const portalLayouts = {
  '"Email, Continue" and no other words': [form(user('Email'), go('Continue')), passwordStep],
  'a placeholder and an arrow': [form(`<input placeholder="you@example.com" ${U}>`, go('→')), passwordStep],
  'two steps in Finnish': [
    `<script>document.title = 'Kirjaudu'</script>${form(user('Käyttäjätunnus'), go('Jatka'))}`,
    form(password('Salasana'), go('Jatka')),
  ],
  '"Sign in or create an account"': [
    form('<h1>Sign in or create an account</h1>', user('Email'), go('Continue')),
    passwordStep,
  ],
  'a button that enables two seconds late': `<form oninput="clearTimeout(window.t); t = setTimeout(() => { this.go.disabled = false }, 2000)">${user('Email')}${password()}${go('Sign in', 'name=go disabled')}</form>`,
  'a button that enables when the field is left': form(
    user('Email'),
    password('Password', 'onblur="form.go.disabled = false"'),
    go('Sign in', 'name=go disabled'),
  ),
  'a button that is drawn anew once the form is filled': `<div>${user('Email')}${password('Password', `oninput="slot.innerHTML = '<button data-is=submit>Log in</button>'"`)}<p id=slot><button disabled>Log in</button></p></div>`,
  'a password field that waits for the user name': form(
    user('Email', 'oninput="form.pw.disabled = false"'),
    password('Password', 'name=pw disabled'),
    go('Sign in'),
  ),
  'an account number before a branch code': form(
    user('Account number'),
    field('Branch code', 'data-is=branch'),
    password(),
    go('Log on'),
  ),
  'a branch code before an account number': form(
    field('Branch code *', 'name=login_1 data-is=branch'),
    user('Account number', 'name=login_2'),
    password('PIN'),
    go('Log on'),
  ),
  'a company to choose': form(
    '<label>Company <select data-is=company><option value="">Choose<option>Other Ltd<option>Acme GmbH</select></label>',
    user('User'),
    password(),
    go('Sign in'),
  ),
  'the company first, on a page of its own': [
    form('<h1>Sign in</h1>', field('Company name', 'data-is=company'), go('Next')),
    form(user('User name'), password(), go('Sign in')),
  ],
  'captions in table cells': form(
    `<table><tr><td>User ID<td><input name=a ${U}><tr><td>Branch code<td><input name=b data-is=branch><tr><td>Password<td><input type=password ${P}></table>`,
    go('Enter'),
  ),
  'an optional domain': form(field('Domain (optional)', ''), user('User name'), password(), go('Sign in')),
  'a first step in Turkish': [form(user('E-posta'), go('Devam et')), form(password('Şifre'), go('Giriş yap'))],
  'a company email, which is not the company': form(user('Company email'), password(), go('Sign in')),
  'a masked user ID': form(user('User ID', 'type=password name=userid'), password(), go('Log on')),
  'fields named for authentication': form(
    user('Name', 'name="authentication[login]"'),
    password('Password', 'name="authentication[password]"'),
    go('Sign in'),
  ),
  'a library card': form(user('Library card number', 'name=card'), password('Card PIN', 'name=card_pin'), go('Log in')),
  'a research ID': form(user('Researcher ID', 'name=research_id'), password(), go('Sign in')),
  'tabs above the fields': `<div><button>Log in</button><button>Register</button>${user('Email')}${password()}${go('Log in')}</div>`,
  'an eye with no name, in Czech': form(
    user('Jméno'),
    `<p><input type=password ${P}><button><svg width=14 height=14></svg></button></p>`,
    go('Přihlásit'),
  ),
  'a box as the button': `<div>${user('Email')}${password()}<div class="btn primary" style="cursor:pointer" ${GO}>Sign in</div></div>`,
  'no form, in Hungarian': `<div>${user('Felhasználónév')}${password('Jelszó')}${go('Belépés')}</div>`,
  '"Sign in with your account"': `<div>${user('Email')}${password()}${go('Sign in with your account')}<button>Sign in with Google</button></div>`,
  'a page that says "New here? Create an account"': form(
    '<h2>Welcome back</h2>',
    user('Email'),
    password(),
    go('Continue'),
    '<h3>New here? Create an account</h3>',
  ),
};

/** Never used to adjust the field finder. One that is, moves to the list above. */
export const heldOutPortalLayouts = {
  'a mobile number, then a password': [form(user('Mobile number or email'), go('Proceed')), passwordStep],
  'a work address under a greeting': [
    `<h1>Good morning</h1><div><input type=email aria-label="Work address" ${U}>${go('Let’s go')}</div>`,
    passwordStep,
  ],
  'a first step under a long text': [
    `${prose}${form('<h2>Trade portal</h2>', user('Customer ID'), go('Next'))}`,
    passwordStep,
  ],
  'a first step with a box to remember it': [
    form(
      user('Online ID'),
      '<label><input type=checkbox> Save this ID</label>',
      '<a href="/forgot">Forgot ID?</a>',
      go('Continue'),
    ),
    passwordStep,
  ],
  'aria-disabled for a second': `<form oninput="setTimeout(() => this.go.removeAttribute('aria-disabled'), 1200)">${user('Login')}${password()}${go('Log in', 'name=go aria-disabled=true')}</form>`,
  'a button that shows once there is a password': form(
    user('Username'),
    password('Password', 'oninput="form.go.hidden = false"'),
    go('Sign in', 'name=go hidden'),
  ),
  'a company ID with a user ID': form(
    field('Company ID', 'required data-is=company'),
    user('User ID'),
    password(),
    go('Sign on'),
  ),
  'a branch code after the password': form(
    user('Operator'),
    password(),
    field('Branch code', 'required data-is=branch'),
    go('Submit'),
  ),
  'a branch code by its placeholder': form(
    '<input placeholder="Branch Code" data-is=branch>',
    `<input placeholder="Membership no." ${U}>`,
    `<input type=password placeholder=Passcode ${P}>`,
    go('Log in'),
  ),
  'a language list': form(
    '<label>Language <select><option>English<option>Deutsch</select></label>',
    user('Username:'),
    password('Password:'),
    `<input type=submit value=Go ${GO}>`,
  ),
  'an image as the button': form(
    user('Member'),
    password(),
    `<input type=image alt="" width=60 height=24 src="data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==" ${GO}>`,
  ),
  'Register before Log in, in one form': form(
    user('Email'),
    password(),
    '<button name=a>Register</button>',
    go('Log in'),
  ),
  'a parcel search beside it': `${form(field('Tracking number', ''), '<button>Track</button>')}${form(user('Account'), password(), go('Access my account'))}`,
  'Greek, with a link for the forgetful': `<div>${user('Όνομα χρήστη')}${password('Κωδικός')}<a href="/x">Ξέχασα τον κωδικό</a>${go('Σύνδεση')}</div>`,
  Korean: form(
    `<input placeholder=아이디 ${U}><input type=password placeholder=비밀번호 ${P}>`,
    '<button type=button>회원가입</button>',
    go('로그인', 'type=button'),
  ),
  'a text field that is masked by its style': form(
    user('User'),
    field('Password', `style="-webkit-text-security:disc" ${P}`),
    go('Login'),
  ),
  '"Save and sign in"': form('<h1>Add your account</h1>', user('Email'), password(), go('Save and sign in')),
  'a drawer over a shop': `${prose}${form(field('Email', 'type=email'), '<button>Notify me</button>')}<aside style="position:fixed;right:0;top:0;width:320px;height:100%;background:#fff">${form(user('Email'), password(), go('Sign in'))}</aside>`,
  'a span as the button': `<div>${user('Benutzer')}${password('Passwort')}<span onclick="" ${GO}>Anmelden</span></div>`,
};

/** Pages on which neither the user name nor the password has a place. */
export const notPortalSignIns = {
  'a sign-up that says "Continue"': form(
    '<h1>Create your account</h1>',
    field('Email', 'type=email'),
    field('Password', 'type=password'),
    '<button>Continue</button>',
  ),
  'a sign-up with a way to log in': `<div>${field('Email', '')}${field('Password', 'type=password')}<button>Create account</button><p>Have one? <a href="/login">Log in</a></p></div>`,
  'a sign-up with a button to log in': form(
    field('Email', ''),
    field('Password', 'type=password'),
    '<button>Register</button><button type=button>Log in</button>',
  ),
  'the first step of a sign-up': form('<h1>Sign up</h1>', field('Email', 'type=email'), '<button>Continue</button>'),
  'a reset of the password': form(
    '<h1>Forgot your password?</h1>',
    field('Email', 'type=email'),
    '<button>Continue</button>',
  ),
  'a newsletter that says "Submit"': form(
    '<p>Get our newsletter</p>',
    field('Email', 'type=email'),
    '<button>Submit</button>',
  ),
  'a contact form': form(field('Email', 'type=email'), '<textarea></textarea><button>Submit</button>'),
  'the settings of a mail server': form(
    field('SMTP user', ''),
    field('SMTP password', 'type=password'),
    '<button>Save</button>',
  ),
  'the deletion of the account': form(field('Your password', 'type=password'), '<button>Delete my account</button>'),
  'a new password, asked once': form(field('New password', 'type=password'), '<button>Continue</button>'),
  'a question with one field': form(field('Postcode', ''), '<button>Continue</button>'),
};

/** Each wants a field that the account lacks. */
export const lackingLayouts = {
  'Customer number': form(field('Customer number', ''), user('User ID'), password(), go('Log in')),
  'Sort code': form(user('Account number'), field('Sort code', ''), password(), go('Log in')),
  Region: form(
    user('Email'),
    password(),
    '<label>Region <select required><option value=""><option>North</select></label>',
    go('Log in'),
  ),
};
