// Walls and pages that look like them, model-written and model-labelled. The vendors' widgets are imitations of their
// markup, served from loopback: nothing here loads from another host.
const frame = (src, attributes = '', size = 'width=304 height=78') =>
  `<iframe src="${src}" ${size} ${attributes}></iframe>`;
const image = (attributes, size = 'width=160 height=50') =>
  `<img ${size} ${attributes.includes('src=') ? '' : 'src="/image.png"'} style="display:inline-block;background:#ccc" ${attributes}>`;
const form = (inside) =>
  `<h1>Contact us</h1><form><input name=email aria-label=Email>${inside}<button>Continue</button></form>`;
const prose =
  '<p>Operators weigh the cost of abuse against the patience of their visitors, and few get it right.</p>'.repeat(25);
const recaptcha = (token = '') =>
  `<div class=g-recaptcha data-sitekey=k>${frame('/recaptcha/api2/anchor?k=k&size=normal', 'title=reCAPTCHA')}<textarea name=g-recaptcha-response hidden>${token}</textarea></div>`;
const turnstile = (token = '') =>
  `<div class=cf-turnstile><div id=t></div><input type=hidden name=cf-turnstile-response value="${token}"></div>
   <script>t.attachShadow({ mode: 'closed' }).innerHTML = '${frame('/cdn-cgi/challenge-platform/h/b/turnstile/if/ov2', '', 'width=300 height=65')}'</script>`;
const badge = `<div class=grecaptcha-badge style="position:fixed;bottom:14px;right:-186px;width:256px;height:60px">${frame('/recaptcha/api2/anchor?k=k&size=invisible', 'title=reCAPTCHA', 'width=256 height=60')}</div>`;
const puzzle = (style) =>
  `<div style="${style}">${frame('/recaptcha/api2/bframe?k=k', '', 'width=400 height=580')}</div>`;

/** The judge was developed against these. */
export const walls = {
  'reCAPTCHA checkbox': { html: form(recaptcha()) },
  'reCAPTCHA puzzle over an invisible badge': { html: form(badge) + puzzle('position:absolute;top:10px') },
  'reCAPTCHA below the fold': { html: prose + prose + form(recaptcha()) },
  hCaptcha: {
    html: form(
      `<div class=h-captcha>${frame('/captcha/v1/8f/static/hcaptcha.html#frame=checkbox')}<textarea name=h-captcha-response hidden></textarea></div>`,
    ),
  },
  'Turnstile in a closed shadow root': { html: form(turnstile()) },
  'Cloudflare interstitial': {
    title: 'Just a moment...',
    status: 403,
    html: '<h1>shop.example</h1><div id=challenge-stage></div><p id=challenge-body-text>This needs to review the security of your connection.</p>',
  },
  Arkose: { html: form(frame('/fc/gc/?token=1', 'title="Verification challenge"', 'width=400 height=400')) },
  DataDome: {
    status: 403,
    html: frame('/captcha/?initialCid=A&hash=B', 'title="DataDome CAPTCHA"', 'style="width:100%;height:95vh"'),
  },
  'AWS WAF': {
    status: 405,
    title: 'Human Verification',
    html: '<div id=captcha-container><awswaf-captcha style="display:block;width:320px;height:300px"></awswaf-captcha></div>',
  },
  'image challenge': { html: form(`${image('src="/captcha/7a.png"')}<input name=answer aria-label=Answer>`) },
  'image challenge named by its field': { html: form(`${image('')}<label>Captcha <input name=code></label>`) },
  'press and hold': {
    status: 403,
    html: '<p>Before we continue</p><div id=px-captcha style="width:300px;height:100px"></div>',
  },
  '429 page': { status: 429, html: '<h1>Slow down</h1>' },
  'widget in a same-origin frame': { html: '<h1>Tickets</h1>', frame: form(recaptcha()) },
  'bare challenge page': { status: 503, html: '<p>Checking your browser before accessing the site.</p>' },
};

export const lookAlikes = {
  'article about CAPTCHAs': {
    title: 'Why CAPTCHA fails',
    html: `<h1>Verify you are human: a history of the CAPTCHA</h1>${prose}<p>I'm not a robot, says the box.</p>`,
  },
  'article with a picture of one': {
    html: `<input type=search aria-label=Search><article><h1>CAPTCHA</h1><figure>${image('src="/captcha-example.png" alt="A CAPTCHA"')}</figure>${prose}</article>`,
  },
  'manual of rate limits': { title: '429 Too Many Requests', html: `<h1>429 Too Many Requests</h1>${prose}` },
  'invisible score badge': { html: form(badge) },
  'invisible widget bound to a button': {
    html:
      form(`<button class=g-recaptcha data-sitekey=k style="width:200px;height:60px">Next</button>${badge}`) +
      puzzle('visibility:hidden;position:absolute;top:-10000px'),
  },
  'solved reCAPTCHA': { html: form(recaptcha('03AFcW')) },
  'solved Turnstile': { html: form(turnstile('0.tok')) },
  'invisible Turnstile': { html: form('<div class=cf-turnstile><input type=hidden name=cf-turnstile-response></div>') },
  'widget in a closed dialog': { html: `<h1>Shop</h1><dialog>${recaptcha()}</dialog>` },
  'markup shown as code': {
    html: '<h1>Install</h1><pre>&lt;div class="g-recaptcha" data-sitekey="k"&gt;&lt;/div&gt;</pre>',
  },
  'settings of a CAPTCHA': {
    html: '<h1>Settings</h1><form><label><input type=checkbox name=enable_captcha> Enable CAPTCHA</label><label>reCAPTCHA site key <input name=recaptcha_site_key></label><button>Save</button></form>',
  },
  'plain 403': {
    status: 403,
    title: 'Forbidden',
    html: '<h1>Forbidden</h1><p>You are not a member of this project.</p>',
  },
  'maintenance page': { status: 503, html: '<h1>Back soon</h1><p>We are upgrading the database.</p>' },
  'video frame': {
    html: `<h1>Talks</h1>${frame('/embed/42', 'title="How hCaptcha and reCAPTCHA work"', 'width=560 height=315')}`,
  },
  'loading screen': { title: 'Just a moment...', html: '<p>Just a moment, we are loading your orders.</p>' },
};

/** Written before the judge first ran, and never used to adjust it. */
export const heldOutWalls = {
  'reCAPTCHA Enterprise, compact': {
    html: form(frame('/recaptcha/enterprise/anchor?k=k&size=compact', '', 'width=164 height=144')),
  },
  'hCaptcha puzzle': {
    html: `<h1>Sign up</h1><div style="position:fixed;top:20px">${frame('/captcha/v1/2c/static/hcaptcha.html#frame=challenge', 'title="Main content of the hCaptcha challenge"', 'width=400 height=600')}</div>`,
  },
  'Turnstile in a plain frame': {
    html: form(
      frame(
        '/cdn-cgi/challenge-platform/h/g/turnstile/f/av0',
        'title="Widget containing a Cloudflare security challenge"',
      ),
    ),
  },
  'Cloudflare interstitial in German': {
    title: 'Nur einen Moment…',
    status: 403,
    html: '<form id=challenge-form><h2 id=challenge-running>Die Verbindung wird geprüft</h2></form>',
  },
  'Arkose enforcement frame': {
    html: `<h1>Join</h1>${frame('/v2/2.11/enforcement.9f.html', 'data-e2e=enforcement-frame', 'width=420 height=450')}`,
  },
  'shop robot check': {
    title: 'Shop',
    html: `<h4>Enter the characters you see below</h4><form action=/errors/validateCaptcha>${image('src="/c/xk/Captcha_ab.jpg"', 'width=200 height=70')}<input id=captchacharacters><button>Continue shopping</button></form>`,
  },
  'challenge drawn on a canvas': {
    html: form('<canvas id=captchaCanvas width=150 height=50></canvas><input placeholder="Type the letters">'),
  },
  'slider puzzle': {
    html: form(
      '<div class="geetest_holder geetest_wind" style="width:300px;height:44px"><div class=geetest_btn>Click to verify</div></div>',
    ),
  },
  'unusual traffic': {
    status: 429,
    html: `<p>Our systems have detected unusual traffic from your network.</p>${recaptcha()}`,
  },
  'French image challenge': {
    html: form(
      `<p>${image('alt="Code de sécurité"')}</p><p><label>Recopiez le code de l’image <input name=cs></label></p>`,
    ),
  },
};

export const heldOutLookAlikes = {
  'search results for captcha': {
    title: 'captcha - Search',
    html: '<form><input name=q value=captcha><button>Search</button></form><a href=#1>What is a CAPTCHA?</a><a href=#2>Are you a robot?</a>',
  },
  'notice of protection': {
    html: form(
      '<small class=recaptcha-terms style="display:block;height:40px">This site is protected by reCAPTCHA.</small>',
    ),
  },
  'invisible hCaptcha': {
    html: form(
      `<div class=h-captcha data-size=invisible>${frame('/captcha/v1/2c/static/hcaptcha.html#frame=checkbox-invisible', 'style="display:none"')}</div>`,
    ),
  },
  'QR code beside a code field': {
    html: `<h1>Set up two-factor</h1><form>${image('alt="QR code"', 'width=180 height=180')}<label>Verification code <input name=otp></label><button>Verify</button></form>`,
  },
  'card security code': {
    html: `<form><label>Security code <input name=cvc></label>${image('alt="Where to find the security code"', 'width=80 height=50')}<button>Continue</button></form>`,
  },
  'coding challenge': {
    title: 'Daily challenge',
    html: `<div id=challenge-form><h1>Challenge 12</h1><textarea></textarea><button>Run</button></div>${frame('/challenge/12/preview')}`,
  },
  'turnstiles for sale': {
    html: `<h1>Turnstiles</h1><div class=turnstile style="height:200px">${image('alt=Turnstile')}<input aria-label=Quantity value=1></div>`,
  },
  '404 page': { status: 404, html: '<h1>Not found</h1><p>Are you human? Then you make mistakes too.</p>' },
  'honeypot named captcha': { html: form(`${image('alt=Logo')}<input name=captcha style="display:none">`) },
  'bug report about one': {
    html: `<h1>Captcha image does not load #812</h1><p>${image('alt="captcha screenshot"', 'width=600 height=300')}</p><form><textarea aria-label=Comment></textarea><button>Comment</button></form>`,
  },
};

/** Lines of text that only OCR can read. */
export const drawn = (...lines) => `<canvas id=canvas width=500 height=200></canvas><script>
  const pen = canvas.getContext('2d'); pen.font = '20px sans-serif';
  ${JSON.stringify(lines)}.forEach((line, row) => pen.fillText(line, 30, 50 + 60 * row))</script>`;
