// The pages that the benchmark audits: a shop with no findings, of any size.

const STYLE = `
body { margin: 0; font-family: Arial, sans-serif }
header { position: sticky; top: 0; z-index: 1; padding: 8px; background: #eee }
.banner { position: relative; height: 240px }
.banner i { position: absolute; top: 35%; width: 18%; height: 30%; background: teal; animation: float 4s infinite }
@keyframes float { 50% { transform: translateY(-30%) } }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 8px; padding: 8px }
article { padding: 8px; border: 1px solid #ccc }
form { padding: 8px }
input { display: block; width: 80% }`;

/**
 * Ten elements.
 * @param {number} number
 */
const product = (number) => `<article><h3>Product ${number}</h3>
<p>Some <b>words about it</b> that take a few lines when the screen is narrow.</p>
<ul><li><a href="#p${number}">More</a></li><li><button>Buy</button></li></ul><small>Ships today</small></article>`;

/**
 * @param {number} elements About how many it has.
 * @param {boolean} scripted Whether it reads its width as it loads, so that each viewport needs a load of its own.
 */
export function shopPage(elements, scripted) {
  const products = Array.from({ length: elements / 10 }, (_, number) => product(number));
  const shapes = [10, 41, 72].map((left) => `<i data-kds-decorative="true" style="left: ${left}%"></i>`);
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Shop</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><style>${STYLE}</style>
<header><a href="#top">Shop</a> <a href="#letter">Letter</a></header>
<section class="banner">${shapes.join("")}</section>
<main>${products.join("\n")}</main>
<form id="letter"><label>Email <input type="email"></label><button>Join</button></form>
${scripted ? '<script>document.forms[0][0].style.maxWidth = `${innerWidth / 2}px`</script>' : ""}`;
}
