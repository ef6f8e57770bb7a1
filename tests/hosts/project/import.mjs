// Imports a package as a module of this project would.
export default (name) => import(name);
