// An ESLint rule against the platform's features that a supported browser lacks. It goes by types, and so also finds
// the methods and properties of instances.
import { browsersWithout, compat } from "./browsers.js";

const { api, javascript } = compat;

/** The names of a type and of all that it extends. `URL` itself is an object with a `prototype`. */
function namesOf(type) {
  const bases = type.isUnionOrIntersection() ? type.types : ((type.target ?? type).getBaseTypes?.() ?? []);
  const name = type.symbol?.name.replace(/^Readonly|Constructor$/, "");
  return [name ?? [], ...bases.map(namesOf)].flat();
}

function create(context) {
  const { program, getTypeAtLocation, getSymbolAtLocation } = context.sourceCode.parserServices;
  const checker = program.getTypeChecker();
  const isPlatform = (symbol) =>
    symbol?.declarations?.some((at) => program.isSourceFileDefaultLibrary(at.getSourceFile()));
  const check = (node, features) => {
    const browsers = browsersWithout(features.find(Boolean));
    if (browsers) context.report({ node, message: `${node.name} does not work in ${browsers}.` });
  };
  const checkMember = (object, key) => {
    const type = checker.getApparentType(getTypeAtLocation(object).getNonNullableType());
    if (key.type !== "Identifier" || !isPlatform(type.getProperty(key.name))) return;
    const statics = [api[object.name]?.[`${key.name}_static`], javascript.builtins[object.name]?.[key.name]];
    const members = namesOf(type).map((name) => (api[name] ?? javascript.builtins[name])?.[key.name]);
    check(key, [...statics, ...members]);
  };
  const checkGlobal = (node) => {
    if (isPlatform(getSymbolAtLocation(node)))
      check(node, [api[node.name], api.Window[node.name], javascript.builtins[node.name]]);
  };
  return {
    "MemberExpression[computed=false]": ({ object, property }) => checkMember(object, property),
    "ObjectPattern > Property": ({ parent, key }) => checkMember(parent, key),
    "CallExpression[callee.object.name=Object][callee.property.name=assign] > ObjectExpression > Property": ({
      parent,
      key,
    }) => checkMember(parent.parent.arguments[0], key),
    ":matches(CallExpression, NewExpression) > Identifier.callee, MemberExpression > Identifier.object": checkGlobal,
    // A property that a template sets has no type, so any element's will do.
    TemplateElement: (node) => {
      const name = /\s\.(\w+)=$/.exec(node.value.raw)?.[1];
      if (name) check({ ...node, name }, [api.Element[name], api.HTMLElement[name]]);
    },
  };
}

export default { rules: { supported: { create } } };
