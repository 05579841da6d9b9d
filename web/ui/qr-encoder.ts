// Importing "uqr" itself on demand would bring all its renderers along.
export { encode } from "uqr";
