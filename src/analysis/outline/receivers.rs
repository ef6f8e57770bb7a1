//! Whether `a.m()`, in a function called `m`, may be a call of that very function.

use rustc_hash::FxHashSet;
use swc_atoms::Atom;
use swc_common::BytePos;

use super::{
    Outline, Owner, Use,
    value::{Receiver, Value},
};

/// How near a receiver is to the object or class that has the function, nearest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kinship {
    /// `this`, the owner by its name, or something made or typed as its class.
    Own,
    /// The file shows only a name such as `next` or `child`.
    Likely,
    #[default]
    Unknown,
    /// Some of what it may hold is of another class.
    Mixed,
    /// It is of a class or a global from another file, which is seldom a relative.
    Unlikely,
    /// `JSON`, an import, a literal, or something made or typed as another class.
    Other,
}

/// Past so many values, owners or ancestors the outline gives up, so that time stays linear.
const MOST_READ: usize = 64;

const BUILT_INS: &str = "Array ArrayBuffer Atomics BigInt Boolean Buffer DataView Date Error \
    EventTarget FormData Headers Intl JSON Map Math Number Object Promise ReadonlyArray ReadonlyMap \
    ReadonlySet Reflect RegExp Set String Symbol TextDecoder TextEncoder URL URLSearchParams \
    Uint8Array WeakMap WeakRef WeakSet console crypto document localStorage navigator performance \
    process sessionStorage";

/// The names under which a file's own functions can be found.
const HOMES: &str = "exports module global globalThis self window";

/// What lists and trees call their links.
const LINKS: &str = "child children kid kids parent next prev previous left right tail rest sibling \
    successor ancestor subtree";

/// `next`, `leftChild` or `parentScope`, but not `previousHandler`.
fn is_link(name: &str) -> bool {
    let name = name.trim_matches(|c: char| !c.is_alphabetic());
    let last_word = name[name.rfind(char::is_uppercase).unwrap_or(0)..].to_lowercase();
    let is_relative = name.starts_with("parent") || name.starts_with("child");
    is_in(LINKS, &last_word) || (is_relative && is_in("node nodes scope", &last_word))
}

impl Outline {
    /// Of the receiver of the call whose callee ends here.
    pub fn kinship(&self, callee_end: BytePos) -> Kinship {
        self.uses.get(&callee_end).map_or(Kinship::Unknown, |call| self.kinship_of(call))
    }

    /// Whether the file makes a property of the variable, so that `other.name()` could reach it.
    pub fn stores(&self, name: &Atom) -> bool {
        self.stored.contains_key(name)
    }

    pub(super) fn kinship_of(&self, call: &Use) -> Kinship {
        let Some(receiver) = &call.receiver else { return Kinship::Own };
        let kinship = match receiver {
            // In `{ m: () => this.m() }`, `this` is not that object.
            Receiver::This if call.this != call.owner => Kinship::Unknown,
            Receiver::This => Kinship::Own,
            Receiver::Variable(name) => self.of_variable(name, call),
            Receiver::Field { name, of_this, root } => self.of_field(name, *of_this, root, call),
            Receiver::Computed { values, .. } => self.nearest(values, call),
        };
        match kinship {
            Kinship::Unknown | Kinship::Unlikely
                if receiver.name().is_some_and(|it| is_link(it)) =>
            {
                Kinship::Likely
            }
            kinship => kinship,
        }
    }

    fn of_variable(&self, name: &Atom, call: &Use) -> Kinship {
        let stored_in =
            self.stored.get(&call.name).and_then(|owners| owners.get(&Some(name.clone())));
        let meaning = |scope| self.variable(&call.name, scope);
        if (call.owner.as_ref() == Some(name) && call.is_static != Some(false))
            || stored_in.is_some_and(|&scope| meaning(scope) == meaning(call.scope))
        {
            return Kinship::Own;
        }
        match self.variable(name, call.scope) {
            Some(variable) => self.nearest(&self.variables[&variable], call),
            None if is_in(HOMES, name) => Kinship::Likely,
            None if is_in(BUILT_INS, name) => Kinship::Other,
            None => Kinship::Unlikely,
        }
    }

    fn of_field(&self, name: &Atom, of_this: bool, root: &Option<Atom>, call: &Use) -> Kinship {
        if !of_this && (name == "exports" || call.owner.as_ref() == Some(name)) {
            return Kinship::Own;
        }
        let may_be_it = |owner: &Option<Owner>| match (owner, &call.owner) {
            (Some(owner), Some(own)) if of_this => self.are_related(owner, own),
            _ => true,
        };
        let groups: Vec<_> = match self.fields.get(name) {
            None => Vec::new(),
            Some(all) if all.len() <= MOST_READ => {
                all.iter().filter(|(owner, _)| may_be_it(owner)).map(|it| it.1).collect()
            }
            Some(all) if of_this => {
                [&call.owner, &None].into_iter().filter_map(|it| all.get(it)).collect()
            }
            Some(_) => return Kinship::Unknown,
        };
        match root.as_ref().map(|root| self.of_variable(root, call)) {
            // `process.stdout.write()`
            Some(Kinship::Other) if groups.is_empty() => Kinship::Unlikely,
            _ => self.nearest(groups.into_iter().flatten(), call),
        }
    }

    fn nearest<'v>(&self, values: impl IntoIterator<Item = &'v Value>, call: &Use) -> Kinship {
        let (types, others): (Vec<_>, Vec<_>) =
            values.into_iter().take(MOST_READ).partition(|it| it.is_type());
        if types.len() + others.len() == MOST_READ {
            return Kinship::Unknown;
        }
        let is_typed = !types.is_empty();
        let values = if is_typed { types } else { others };
        let kinship = |value: &Value| match value {
            // `static run() { new Runner().run(); }` calls another method.
            Value::Of(class) | Value::Typed(class)
                if call.is_static == Some(true) && self.classes.contains_key(class) =>
            {
                Kinship::Other
            }
            Value::Class(_) if call.is_static == Some(false) => Kinship::Other,
            Value::Of(class) | Value::Typed(class) | Value::Class(class) => {
                self.of_class(class, call)
            }
            Value::Imported => Kinship::Other,
            Value::This => Kinship::Own,
            Value::TypedVaguely | Value::Unknown => Kinship::Unknown,
        };
        let kinships: Vec<_> = values.into_iter().map(kinship).collect();
        match kinships.iter().min().copied().unwrap_or_default() {
            nearest
                if nearest < Kinship::Mixed && kinships.contains(&Kinship::Other) && !is_typed =>
            {
                Kinship::Mixed
            }
            nearest => nearest,
        }
    }

    fn of_class(&self, class: &Atom, call: &Use) -> Kinship {
        if call.owner.as_ref().is_some_and(|own| own == "Object" || self.are_related(own, class)) {
            return Kinship::Own;
        }
        if self.classes.contains_key(class) {
            // A method that is in no class may be copied into that one, unless it has its own.
            let is_in_a_class = call.owner.as_ref().is_some_and(|it| self.classes.contains_key(it));
            let has_its_own = self.members.contains_key(&(class.clone(), call.name.clone()));
            return if is_in_a_class || has_its_own { Kinship::Other } else { Kinship::Unlikely };
        }
        match self.variable(class, call.scope).map(|variable| &self.variables[&variable]) {
            None if is_in(BUILT_INS, class) => Kinship::Other,
            // An imported type may be a union that has this class in it.
            Some(values) if values.contains(&Value::Imported) => Kinship::Unlikely,
            _ => Kinship::Unknown,
        }
    }

    fn are_related(&self, one: &Owner, other: &Owner) -> bool {
        self.descends(one, other) || self.descends(other, one)
    }

    fn descends(&self, class: &Owner, ancestor: &Owner) -> bool {
        let (mut pending, mut seen) = (vec![class], FxHashSet::default());
        while let Some(class) = pending.pop() {
            if class == ancestor || seen.len() > MOST_READ {
                return true;
            }
            pending.extend(
                self.classes.get(class).into_iter().flatten().filter(|it| seen.insert(*it)),
            );
        }
        false
    }
}

pub(super) fn is_in(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}
