// What a stacksafe function calls. A file gets those of these that it uses, under names of its own.
//
// They are written in ES5 with generators, and take each built-in from a literal or from `_global`,
// since the file may declare a `Map` or a `Symbol`. Their only types are `any` and `T`.

/** The native levels under way. An ES5 engine may have room for only a few, so it gets none. */
var _depth: any = "keys" in [] ? 0 : 256;

function _global(): any {
  return typeof globalThis === "object" ? globalThis : Function("return this")();
}

function _tooDeep(): any {
  return new (_global().RangeError)("Maximum call stack size exceeded");
}

/** `callee.apply` would ask the callee for `apply`, which the original never did. */
function _invoke(callee: any, receiver: any, values: any): any {
  var builtin: any = "".charAt;
  return builtin.apply.call(callee, receiver, values);
}

/** Closes the iterators of levels that an exception passes. As in `for…of`, their own errors are lost. */
function _closeAll(waiting: any): any {
  while (waiting.length > 0) {
    try {
      var level: any = waiting.pop();
      if (level.return) {
        level.return();
      }
    } catch (lost) {
      continue;
    }
  }
}

/**
 * Runs a level, which yields another for each call that it makes and is sent that one's result.
 * Throwing is slow, so an exception goes into each level only if `cleanup` is "catch".
 */
function _drive(level: any, limit: any, cleanup: any): any {
  var outerDepth: any = _depth, waiting: any = [], threw: any = false, value: any, step: any;
  // A call that comes back through another function then gets native levels, not a driver each.
  _depth = "keys" in [] ? 0 : 256;
  try {
    for (;;) {
      try {
        if (threw && !level.throw) {
          throw value;
        }
        step = threw ? level.throw(value) : level.next(value);
      } catch (error) {
        if (cleanup !== "catch" || waiting.length === 0) {
          _closeAll(cleanup === "close" ? waiting : []);
          throw error;
        }
        level = waiting.pop();
        threw = true;
        value = error;
        continue;
      }
      threw = false;
      if (step.done) {
        if (waiting.length === 0) {
          return step.value;
        }
        level = waiting.pop();
        value = step.value;
      } else if (waiting.length < limit) {
        if (step.value.isLast !== _drive) {
          waiting.push(level);
        }
        level = step.value;
        value = void 0;
      } else {
        threw = true;
        value = _tooDeep();
      }
    }
  } finally {
    _depth = outerDepth;
  }
}

/** Marks a level whose result is that of the one that yields it, which then need not wait. */
function _last(level: any): any {
  level.isLast = _drive;
  return level;
}

/** A level that is a plain call. The driver makes it, so no frame of a twin lies under it. */
function _calling(callee: any, receiver: any, values: any): any {
  return { next: _makeCall, callee: callee, receiver: receiver, values: values };
}

function _makeCall(this: any): any {
  // Not through `_invoke`: MuJS has room for only some 80 frames.
  return { value: "".charAt.apply.call(this.callee, this.receiver, this.values), done: true };
}

/** What stands for a callee that may be another function. That one is called as it was. */
function _pick(twin: any, receiver: any, callee: any, itself: any): any {
  return function (): any {
    return callee === itself ? _invoke(twin, receiver, arguments) : _calling(callee, receiver, arguments);
  };
}

/** The same for the `f` of `f.call(…)` or `f.apply(…)`. */
function _pickOwner(twin: any, callee: any, itself: any, name: any): any {
  if (callee === itself) {
    return twin;
  }
  var owner: any = {};
  owner[name] = _pick(twin, callee, callee[name], twin);
  return owner;
}

/** `callee`, with its receiver. */
function _bound(callee: any, receiver: any): any {
  return function (): any { return _invoke(callee, receiver, arguments); };
}

/** Lets an optional chain go on after a call: `_constant(value)?.().rest`. */
function _constant(value: any): any {
  return function (): any { return value; };
}

function _prototypeOf(home: any): any {
  return _global().Object.getPrototypeOf(home);
}

var _natives: any;

/** Whether `method` is the engine's own `owner[name]`, and not one that has replaced it. */
function _isBuiltIn(method: any, owner: any, name: any): any {
  if (!owner || method !== owner[name] || typeof method !== "function") {
    return false;
  }
  _natives = _natives || [];
  if (_natives.indexOf(method) < 0 && /\{\s*\[native code\]\s*\}\s*$/.test(method)) {
    _natives.push(method);
  }
  return _natives.indexOf(method) >= 0;
}

/**
 * What stands for `list.map` and its like. The built-in is done in steps, with `twin` for the
 * callback. If `itself` is given, that is what the callback must be.
 */
function _iterate(list: any, method: any, name: any, twin: any, itself: any): any {
  return function (callback: any, second: any): any {
    var hasTwin: any = typeof list === "object" && (itself === void 0 || callback === itself);
    if (hasTwin && _isBuiltIn(method, [], name)) {
      return name === "reduce" || name === "reduceRight"
        ? _reduceArray(list, name === "reduce" ? 1 : -1, twin, arguments.length > 1, second)
        : _overArray(list, name, twin, second);
    }
    var kinds: any = hasTwin && name === "forEach" ? [_global().Set, _global().Map] : [];
    for (var index: any = 0; index < kinds.length; index++) {
      if (_isBuiltIn(method, kinds[index] && kinds[index].prototype, name)) {
        return _overEntries(list, kinds[index].prototype.entries.call(list), twin, second);
      }
    }
    return _calling(method, list, arguments);
  };
}

/** A callback that has no native copy, for a method that is not the built-in. */
function _driven(twin: any, limit: any, name: any, length: any): any {
  var driven: any = function (this: any): any {
    "use strict";
    return _drive(_invoke(twin, this, arguments), limit, "catch");
  };
  // The method may ask how many parameters its callback has. ES5 cannot change that.
  if (_global().Object.getOwnPropertyDescriptor(driven, "length").configurable) {
    _global().Object.defineProperties(driven, { length: { value: length }, name: { value: name } });
  }
  return driven;
}

function _lengthOf(list: any): any {
  var length: any = +list.length;
  return length > 0 ? length - length % 1 : 0;
}

/** The array that `map` or `filter` fills, which a subclass gets to choose. */
function _resultFor(list: any, length: any): any {
  var Plain: any = [].constructor, Kind: any = Plain.isArray(list) ? list.constructor : void 0;
  var species: any = _global().Symbol && _global().Symbol.species;
  if (species && Kind && (typeof Kind === "function" || typeof Kind === "object")) {
    Kind = Kind[species];
    Kind = Kind === null ? void 0 : Kind;
  }
  return Kind === void 0 || !species ? new Plain(length) : new Kind(length);
}

/** Sets an element, past any setter that the result inherits. */
function _define(result: any, index: any, value: any): any {
  if (index in result) {
    _global().Object.defineProperty(result, index, { value: value, writable: true, enumerable: true, configurable: true });
  } else {
    result[index] = value;
  }
}

/** Adds what `flatMap` makes of `value` at `count`, and gives the new count. */
function _flatten(result: any, count: any, value: any): any {
  var list: any = _global().Array.isArray(value) ? value : [value];
  for (var index: any = 0, length: any = _lengthOf(list); index < length; index++) {
    if (index in list) {
      _define(result, count++, list[index]);
    }
  }
  return count;
}

// The levels for an array's methods are plain objects, which take less memory than generators.

function _overArray(list: any, name: any, twin: any, receiver: any): any {
  var length: any = _lengthOf(list);
  var result: any = name === "map" ? _resultFor(list, length) : name === "filter" || name === "flatMap" ? _resultFor(list, 0) : void 0;
  return { next: _nextItem, list: list, name: name, twin: twin, receiver: receiver, length: length, index: -1, item: void 0, result: result, count: 0, isLast: false };
}

/** Takes the callback's `value` for the current item, and goes on to the next. */
function _nextItem(this: any, value: any): any {
  var name: any = this.name, list: any = this.list;
  if (this.index >= 0 && name !== "forEach") {
    if (name === "map") {
      _define(this.result, this.index, value);
    } else if (name === "flatMap") {
      this.count = _flatten(this.result, this.count, value);
    } else if (name === "filter") {
      if (value) {
        _define(this.result, this.count++, this.item);
      }
    } else if (name === "every" ? !value : value) {
      return { done: true, value: name === "find" ? this.item : name === "findIndex" ? this.index : name === "some" };
    }
  }
  while (++this.index < this.length) {
    // Only the two that find something look at holes.
    if (name === "find" || name === "findIndex" || this.index in list) {
      this.item = list[this.index];
      return { done: false, value: this.twin.call(this.receiver, this.item, this.index, list) };
    }
  }
  return { done: true, value: name === "findIndex" ? -1 : name === "some" || name === "every" ? name === "every" : this.result };
}

function _reduceArray(list: any, direction: any, twin: any, hasTotal: any, total: any): any {
  var length: any = _lengthOf(list), index: any = direction > 0 ? 0 : length - 1;
  for (; !hasTotal && index >= 0 && index < length; index += direction) {
    hasTotal = index in list;
    total = hasTotal ? list[index] : total;
  }
  // With nothing to reduce, the built-in throws its own error.
  if (!hasTotal) {
    _invoke([].reduce, [], [twin]);
  }
  return { next: _nextTotal, list: list, direction: direction, twin: twin, length: length, index: index, first: [total], isLast: false };
}

function _nextTotal(this: any, value: any): any {
  var list: any = this.list, twin: any = this.twin, total: any = this.first ? this.first[0] : value;
  this.first = void 0;
  for (var index: any = this.index; index >= 0 && index < this.length; index += this.direction) {
    if (index in list) {
      this.index = index + this.direction;
      return { done: false, value: twin(total, list[index], index, list) };
    }
  }
  return { done: true, value: total };
}

function* _overEntries(collection: any, entries: any, twin: any, receiver: any): any {
  for (var step: any = entries.next(); !step.done; step = entries.next()) {
    yield twin.call(receiver, step.value[1], step.value[0], collection);
  }
}

// A generator is its own twin. The first few levels delegate natively, and the last of them to a
// `_Levels`, which resumes only the innermost. Each of the others hands its self calls up to that.

/** The depth of the level that is being started, or -1 if a `_Levels` starts it. */
var _starting: any;

/** The generator that a level wants started. */
var _wanted: any;

/** The first thing that a level does. */
function _start(): any {
  var depth: any = _starting | 0;
  _starting = 0;
  return depth;
}

/** What a level delegates to while it waits, which passes on what it is then resumed with. */
var _waiter: any;

/** What `yield*` gets in place of `child`, if that is a level of the same function. */
function _delegate<T>(depth: any, isItself: any, child: T): T {
  if (!isItself || !child) {
    return child;
  }
  if (depth >= 0 && depth < 3) {
    _starting = depth + 1;
    return child;
  }
  if (!_waiter) {
    _waiter = {
      next: function (value: any): any { return { done: !_wanted, value: value }; },
      return: function (value: any): any { return { done: true, value: value }; },
      throw: function (error: any): any { throw error; },
    };
    _Levels.prototype.next = function (this: any, value: any): any { return _resume(this, "next", value); };
    _Levels.prototype.return = function (this: any, value: any): any { return _resume(this, "return", value); };
    _Levels.prototype.throw = function (this: any, error: any): any { return _resume(this, "throw", error); };
    _waiter[_global().Symbol.iterator] = _Levels.prototype[_global().Symbol.iterator] = function (this: any): any { return this; };
  }
  if (depth < 0) {
    _wanted = child;
    return _waiter;
  }
  var Levels: any = _Levels;
  return new Levels(child);
}

function _Levels(this: any, first: any): any {
  this.level = first;
  this.waiting = [];
  this.isNew = true;
}

/** Resumes the innermost level, and goes on until one yields an item or the outermost ends. */
function _resume(levels: any, method: any, value: any): any {
  var waiting: any = levels.waiting, step: any;
  // As with `yield*`, a level that ends within a `return()` has the one outside it closed too.
  var closing: any = method === "return" ? waiting.length : -1;
  for (;;) {
    _starting = levels.isNew ? -1 : 0;
    levels.isNew = false;
    try {
      step = method === "next" ? levels.level.next(value) : levels.level[method](value);
    } catch (error) {
      _starting = _wanted = void 0;
      if (waiting.length === 0) {
        throw error;
      }
      step = void 0;
      method = "throw";
      value = error;
    }
    if (_wanted && waiting.length >= 2100000) {
      method = "throw";
      value = _tooDeep();
    } else if (_wanted) {
      waiting.push(levels.level);
      levels.level = _wanted;
      levels.isNew = true;
      method = "next";
      value = void 0;
    } else if (step && (!step.done || waiting.length === 0)) {
      return step;
    } else {
      if (step) {
        method = waiting.length <= closing ? "return" : "next";
        value = step.value;
      }
      levels.level = waiting.pop();
      closing = closing < waiting.length ? closing : waiting.length;
    }
    _wanted = void 0;
  }
}
