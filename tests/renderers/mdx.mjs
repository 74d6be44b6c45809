// Prints an MDX file as HTML. usage: node mdx.mjs NODE_MODULES FILE
import { readFileSync } from "node:fs";

const [modules, file] = process.argv.slice(2);
const { evaluate } = await import(`${modules}/@mdx-js/mdx/index.js`);
const { default: gfm } = await import(`${modules}/remark-gfm/index.js`);

const html = (child) =>
  typeof child === "string" ? child.replaceAll("&", "&amp;").replaceAll("<", "&lt;") : (child?.html ?? "");
const jsx = (tag, props) =>
  typeof tag === "function"
    ? tag(props)
    : { html: `<${tag}>${[props.children].flat().map(html).join("")}</${tag}>` };

const options = { Fragment: "div", jsx, jsxs: jsx, remarkPlugins: [gfm] };
const { default: page } = await evaluate(readFileSync(file, "utf8"), options);
console.log(page({}).html);
