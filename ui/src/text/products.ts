const PRODUCTS = new Map([
  ["npx", "Node.js"],
  ["node", "Node.js"],
  ["uvx", "uv"],
  ["python", "Python"],
  ["python3", "Python"],
  ["docker", "Docker"],
]);

/** What to install to get a program. */
export const productWith = (program: string) => PRODUCTS.get(program) ?? program;
