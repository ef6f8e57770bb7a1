//! Statements and the items of a module, read as one thing.

use swc_common::Spanned;
use swc_ecma_ast::*;

use crate::syntax::directive;

pub trait Item: Spanned + From<Stmt> {
    fn function(&self) -> Option<(&Ident, &Function)>;
    fn class(&mut self) -> Option<(Option<Ident>, &mut Class)>;
    fn runs_code(&self) -> bool;
}

impl Item for Stmt {
    fn function(&self) -> Option<(&Ident, &Function)> {
        match self {
            Self::Labeled(labelled) => labelled.body.function(),
            _ => {
                self.as_decl()?.as_fn_decl().map(|declared| (&declared.ident, &*declared.function))
            }
        }
    }

    fn class(&mut self) -> Option<(Option<Ident>, &mut Class)> {
        let declared = self.as_mut_decl()?.as_mut_class()?;
        Some((Some(declared.ident.clone()), &mut declared.class))
    }

    fn runs_code(&self) -> bool {
        self.function().is_none() && directive(self).is_none()
    }
}

impl Item for ModuleItem {
    fn function(&self) -> Option<(&Ident, &Function)> {
        match self {
            Self::ModuleDecl(ModuleDecl::ExportDecl(ExportDecl {
                decl: Decl::Fn(declared),
                ..
            })) => Some((&declared.ident, &declared.function)),
            Self::ModuleDecl(ModuleDecl::ExportDefaultDecl(export)) => {
                let declared = export.decl.as_fn_expr()?;
                Some((declared.ident.as_ref()?, &declared.function))
            }
            _ => self.as_stmt()?.function(),
        }
    }

    fn class(&mut self) -> Option<(Option<Ident>, &mut Class)> {
        match self {
            Self::ModuleDecl(ModuleDecl::ExportDecl(ExportDecl {
                decl: Decl::Class(declared),
                ..
            })) => Some((Some(declared.ident.clone()), &mut declared.class)),
            Self::ModuleDecl(ModuleDecl::ExportDefaultDecl(export)) => {
                let declared = export.decl.as_mut_class()?;
                Some((declared.ident.clone(), &mut declared.class))
            }
            _ => self.as_mut_stmt()?.class(),
        }
    }

    fn runs_code(&self) -> bool {
        match self {
            Self::Stmt(stmt) => stmt.runs_code(),
            Self::ModuleDecl(ModuleDecl::Import(_)) => false,
            _ => self.function().is_none(),
        }
    }
}
