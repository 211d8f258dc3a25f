// Sign-in pages, model-written and model-labelled after the variety of real sites. `data-is` marks the right fields
// and button for the judge; Tsaagan never reads it. A list is a sign-in of several steps.
const U = 'data-is=user';
const P = 'data-is=password';
const GO = 'data-is=submit';

const search = '<header><form role=search><input name=q placeholder="Search"><button>Search</button></form></header>';
const newsletter =
  '<footer><form><h4>Stay in touch</h4><input type=email name=email placeholder="Your email"><button>Subscribe</button></form></footer>';
const labelled = (user, password, submit) =>
  `<form><label>${user} <input name=f1 ${U}></label><label>${password} <input name=f2 type=password ${P}></label><button ${GO}>${submit}</button></form>`;
const shadow = (tag, html, mode = 'open') =>
  `<script>customElements.define('${tag}', class extends HTMLElement { constructor() { super();
     const root = this.attachShadow({ mode: '${mode}' }); root.innerHTML = ${JSON.stringify(html)}; judge(root); } })</script>`;

/** The field finder was developed against these. */
export const layouts = {
  plain: `<form><input name=username ${U}><input name=password type=password ${P}><button ${GO}>Log in</button></form>`,
  'no names or labels': `<form><input ${U}><input type=password ${P}><input type=submit value=OK ${GO}></form>`,
  'search box and newsletter': `${search}${labelled('Email', 'Password', 'Sign in')}${newsletter}`,
  'sign-up form first': `<form><h2>New here?</h2><input name=name placeholder=Name><input type=email name=email><input type=password name=password><button>Create account</button></form>
    <form><h2>Welcome back</h2><input type=email name=email ${U}><input type=password name=password ${P}><button ${GO}>Sign in</button></form>`,
  'sign-up with a repeat, same button text': `<form><input name=a><input type=password name=b><input type=password name=c><button>Continue</button></form>
    <form><input name=d ${U}><input type=password name=e ${P}><button ${GO}>Continue</button></form>`,
  'one form round the whole page': `<form><div><input name=ctl00$q placeholder=Search><input type=submit value=Go></div>
    <table><tr><td><fieldset><legend>Register</legend><input name=ctl00$newUser><input type=password name=ctl00$newPwd><input type=submit value=Register></fieldset>
    <td><fieldset><legend>Members</legend><input name=ctl00$txtUser ${U}><input type=password name=ctl00$txtPwd ${P}><input type=submit value="Log On" ${GO}></fieldset></table></form>`,
  'no form element': `<div><div><input placeholder="Email address" ${U}></div><div><input type=password placeholder=Password ${P}></div><div role=button tabindex=0 ${GO}>Log in</div></div>`,
  'no button': `<form><input name=login ${U}><input type=password ${P}></form><p>Press Enter to go on.</p>`,
  'decoys that are not displayed': `<form><input name=username style="display:none"><input type=password name=password style="display:none">
    <input name=x91 ${U}><input type=password name=x92 ${P}><button ${GO}>Sign in</button></form>`,
  'decoys off the screen': `<form><div style="position:absolute;left:-9999px"><input name=email><input type=password name=password></div>
    <input name=member ${U}><input type=password name=secret ${P}><button ${GO}>Sign in</button></form>`,
  'transparent decoy': `<form><input name=user ${U}><input type=password name=password tabindex=-1 style="opacity:0;position:absolute;top:300px">
    <input type=password name=pw2 ${P}><button ${GO}>Login</button></form>`,
  'decoy in a collapsed box': `<form><div style="height:0;overflow:hidden"><input name=login><input type=password></div><input name=id ${U}><input type=password ${P}><button ${GO}>Login</button></form>`,
  'social buttons first': `<form><button type=button>Sign in with Google</button><button type=button>Continue with Apple</button><input type=email ${U}>
    <input type=password ${P}><a href=#forgot>Forgot password?</a><button ${GO}>Sign in</button><button type=button>Sign in with a passkey</button></form>`,
  'show-password button': `<form><input name=email ${U}><span><input type=password ${P}><button aria-label="Show password">👁</button></span><button ${GO}>Submit</button></form>`,
  'company field, filled': `<form><label>Company ID <input name=company value="Acme GmbH"></label><label>User ID <input name=uid ${U}></label><label>Password <input type=password ${P}></label><button ${GO}>Enter</button></form>`,
  'domain field between': `<form><input name=username ${U}><input name=domain value=CORP><input type=password ${P}><button ${GO}>Log on</button></form>`,
  'new-password on a sign-in form': `<form autocomplete=off><input name=acct autocomplete=off ${U}><input type=password autocomplete=new-password ${P}><button ${GO}>Log in</button></form>`,
  'prefilled with another account': `<form><input name=user value=someone ${U}><input type=password value=old-one ${P}><label><input type=checkbox>Remember me</label><button ${GO}>Log in</button></form>`,
  'button disabled until filled': `<form oninput="this.go.disabled = !(this.a.value && this.b.value)"><input name=a type=email ${U}><input name=b type=password ${P}><button name=go disabled ${GO}>Sign in</button></form>`,
  'button outside its form': `<form id=f><input name=email ${U}><input type=password ${P}></form><div><button type=button>Cancel</button><button form=f ${GO}>Sign in</button></div>`,
  'modal over a checkout': `<form><input type=email name=email><input name=card><input type=password name=cvv placeholder=CVV><button>Pay</button></form>
    <dialog id=d>${labelled('Email', 'Password', 'Sign in')}</dialog><script>d.showModal()</script>`,
  'open shadow root': `${search}<sign-in></sign-in>${shadow('sign-in', labelled('Username', 'Password', 'Sign in'))}`,
  'a shadow root for each field': `<div><user-box></user-box><pass-box></pass-box><go-button></go-button></div>
    ${shadow('user-box', `<input aria-label=Email ${U}>`)}${shadow('pass-box', `<input type=password ${P}>`)}${shadow('go-button', `<button ${GO}>Log in</button>`)}`,
  'same-origin frame': { frame: labelled('Username', 'Password', 'Sign in'), around: search },
  German: `<form><h2>Neukunde</h2><input name=m><input type=password name=k><button>Konto erstellen</button></form>${labelled('Benutzername', 'Kennwort', 'Anmelden')}`,
  French: `${labelled('Identifiant', 'Mot de passe', 'Se connecter')}<form><input type=email><input type=password><button>S’inscrire</button></form>`,
  Japanese: `${search}${labelled('メールアドレス', 'パスワード', 'ログイン')}`,
  'user, then password': [
    `${search}<form><h1>Sign in</h1><input type=email name=identifier ${U}><button type=button>Create account</button><button ${GO}>Next</button></form>${newsletter}`,
    `${search}<form><p>Welcome</p><input type=password ${P}><button ${GO}>Next</button></form>${newsletter}`,
  ],
  'hidden password on the first step': [
    `<form><input name=loginfmt autocomplete=username ${U}><input type=password aria-hidden=true tabindex=-1 style="position:fixed;bottom:0;right:0;width:0;height:0;opacity:0"><input type=submit value=Next ${GO}></form>`,
    `<form><input name=loginfmt value=ada@example.com readonly><input type=password ${P}><input type=submit value="Sign in" ${GO}></form>`,
  ],
  'read-only until focused': `<form><input name=user readonly onfocus="this.readOnly=false" ${U}><input type=password readonly onfocus="this.readOnly=false" ${P}><button ${GO}>Sign on</button></form>`,
  'e-mail link offered beside the password': [
    `<form><input type=email placeholder="name@work-email.com" ${U}><button ${GO}>Continue with email</button><button type=button>Continue with SSO</button></form>`,
    `<form><input type=password ${P}><button type=button>Email me a sign-in link</button><button ${GO}>Continue</button></form>`,
  ],
  'far below the fold': `${search}<div style="height:2500px">News</div>${labelled('Login', 'Password', 'Go')}`,
};

/** Never used to adjust the field finder. One that is, moves to the list above. */
export const heldOutLayouts = {
  'table of the nineties': `<form><table><tr><td>Name:<td><input name=j_username size=12 ${U}><tr><td>Pass:<td><input type=password name=j_password size=12 ${P}>
    <tr><td><input type=reset value=Clear><td><input type=submit value=" Enter " ${GO}></table></form>`,
  'floating labels': `<form><div style="position:relative"><input id=a placeholder=" " ${U}><label for=a style="position:absolute;left:4px;pointer-events:none">Email or phone</label></div>
    <div style="position:relative"><input id=b type=password placeholder=" " ${P}><label for=b style="position:absolute;left:4px;pointer-events:none">Password</label></div><button ${GO}><span>Continue</span></button></form>`,
  'sign-in in the header, sign-up in the page': `<header><form><input name=email ${U}><input type=password name=pass ${P}><input type=submit value="Log In" ${GO}></form></header>
    <main><form><input name=firstname><input name=lastname><input name=reg_email><input type=password name=reg_passwd><button>Sign Up</button></form></main>`,
  'tabs, with sign-up hidden': `<nav><button>Log in</button><button>Register</button></nav><section hidden><input name=email><input type=password><button>Register</button></section>
    <section><input name=email ${U}><input type=password ${P}><button ${GO}>Log in</button></section>`,
  'guest checkout beside it': `<div><form><h2>Guest</h2><input type=email name=guestEmail><button>Continue as guest</button></form>
    <form><h2>Returning customers</h2><input type=email name=logonId ${U}><input type=password name=logonPassword ${P}><button ${GO}>Sign in and check out</button></form></div>`,
  'reset form beside it': `<form><h3>Lost your password?</h3><input type=email name=email><button>Reset password</button></form>${labelled('E-mail', 'Password', 'Login')}`,
  'link as the button': `<div class=box><input id=txtLoginName ${U}><input id=txtPwd type=password ${P}><a href="#help">Help</a> <a href="javascript:void 0" ${GO}>Login</a></div>`,
  'icon as the button': `<form><input name=account ${U}><input type=password ${P}><button ${GO}><svg width=16 height=16><path d="M0 0 16 8 0 16z"/></svg></button></form>`,
  'password only': `<form><h1>Router</h1><label>Admin password <input type=password ${P}></label><button ${GO}>Log In</button></form>`,
  'honeypot between the fields': `<form><input name=email ${U}><input name=username tabindex=-1 autocomplete=off style="position:absolute;clip:rect(0 0 0 0);width:1px;height:1px;padding:0;border:0"><input type=password ${P}><button ${GO}>Sign in</button></form>`,
  'closed shadow root': `<bank-login></bank-login>${shadow('bank-login', labelled('Customer number', 'Passcode', 'Log in'), 'closed')}`,
  'database console': `<form><label>Server <input name=auth[server] value=db></label><label>Username <input name=auth[username] ${U}></label>
    <label>Password <input type=password name=auth[password] ${P}></label><label>Database <input name=auth[db]></label><input type=submit value=Login ${GO}></form>`,
  Spanish: `<form><input name=correo><input type=password name=clave><button>Crear cuenta</button></form>${labelled('Usuario', 'Contraseña', 'Iniciar sesión')}`,
  Polish: `<form><input placeholder=Szukaj><button>Szukaj</button></form>${labelled('Adres e-mail', 'Hasło', 'Zaloguj się')}<form><input><input type=password><button>Załóż konto</button></form>`,
  Arabic: `<div dir=rtl>${labelled('اسم المستخدم', 'كلمة المرور', 'تسجيل الدخول')}</div>`,
  Russian: `<form><input name=e><input type=password name=p><button>Зарегистрироваться</button></form>${labelled('Логин', 'Пароль', 'Войти')}`,
  'Dutch, in two steps with no form': [
    `<div><h1>Inloggen</h1><input placeholder=E-mailadres ${U}><button ${GO}>Volgende</button></div>`,
    `<div><h1>Inloggen</h1><input type=password placeholder=Wachtwoord ${P}><button>Terug</button><button ${GO}>Inloggen</button></div>`,
  ],
  'rendered late': `<p id=wait>Loading…</p><script>setTimeout(() => { wait.outerHTML = ${JSON.stringify(labelled('Username', 'Password', 'Sign in'))} }, 300)</script>`,
};

/** Pages with a password field in which a stored password has no place. */
export const notSignIns = {
  'sign-up alone':
    '<form><input type=email name=email><input type=password autocomplete=new-password><button>Create account</button></form>',
  'change of password':
    '<form><input type=password autocomplete=current-password><input type=password name=new><input type=password name=again><button>Save</button></form>',
  'card payment':
    '<form><input name=cardnumber><input type=password name=cvc maxlength=4><button>Continue</button></form>',
  'newsletter alone': `${search}${newsletter}`,
};
