//! Follows references through locals, variables, outputs and modules, to the resources that they end at.

use std::collections::{BTreeMap, BTreeSet};

use hcl::Expression;

use super::block::Block;
use super::syntax::{bare, names, walk};
use super::tree::Tree;

/// A `resource` or `data` block in one node of a tree.
#[derive(Clone, Copy)]
pub struct Site<'c> {
    pub node: usize,
    pub block: &'c Block,
}

impl Site<'_> {
    fn key(&self) -> (usize, *const Block) {
        (self.node, self.block)
    }
}

impl PartialEq for Site<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

#[derive(Default)]
pub struct Reached<'c> {
    sites: BTreeMap<(usize, *const Block), Site<'c>>,
    /// The way led into a module that is not downloaded, behind which there may be anything.
    pub is_open: bool,
}

impl<'c> Reached<'c> {
    pub fn sites(&self) -> impl Iterator<Item = Site<'c>> {
        self.sites.values().copied()
    }
}

struct Search<'t, 'c> {
    tree: &'t Tree<'c>,
    /// Whether to go on through resources and `depends_on`, as Terraform's ordering does.
    is_ordering: bool,
    pending: Vec<(usize, Vec<String>)>,
    seen: BTreeSet<(usize, Vec<String>)>,
    reached: Reached<'c>,
}

/// Steps that `origin` takes, which only a cycle runs out of.
const MAX_STEPS: usize = 64;

impl<'c> Tree<'c> {
    /// The resources and data sources that an expression's value comes from.
    pub fn sources(&self, node: usize, expression: &Expression) -> Reached<'c> {
        let mut search = self.search(false);
        search.follow(node, expression);
        search.run()
    }

    /// All that Terraform creates before a resource.
    pub fn dependencies(&self, site: Site<'c>) -> Reached<'c> {
        let mut search = self.search(true);
        search.enter(site);
        search.run()
    }

    fn search(&self, is_ordering: bool) -> Search<'_, 'c> {
        Search { tree: self, is_ordering, pending: Vec::new(), seen: BTreeSet::new(), reached: Reached::default() }
    }

    /// The expression that a local, a module's variable or a module's output stands for, and its node.
    fn definition(&self, node: usize, names: &[&str]) -> Option<(usize, &'c Expression)> {
        let here = &self.nodes[node];
        match names {
            ["local", name, ..] => {
                here.module.blocks("locals").filter_map(|it| it.attributes.get(*name)).last().map(|it| (node, it))
            }
            ["var", name, ..] => here.caller.and_then(|(caller, call)| Some((caller, call.attributes.get(*name)?))),
            ["module", name, output, ..] => {
                let child = *here.children.get(name)?;
                Some((child, self.nodes[child].module.named("output", &[output])?.attributes.get("value")?))
            }
            _ => None,
        }
    }

    /// The part of an expression that these field names select, as far as it is made of object literals.
    pub fn select(&self, node: usize, expression: &Expression, fields: &[&str]) -> (usize, Expression) {
        let Some((field, rest)) = fields.split_first() else { return (node, expression.clone()) };
        let (node, origin) = self.origin(node, expression);
        let Expression::Object(object) = &origin else { return (node, origin) };
        match object.iter().find(|(key, _)| key.to_string().trim_matches('"') == *field) {
            Some((_, value)) => self.select(node, value, rest),
            None => (node, origin),
        }
    }

    /// What an expression is once each whole local, variable and output is replaced by its definition.
    pub fn origin(&self, node: usize, expression: &Expression) -> (usize, Expression) {
        let mut current = (node, bare(expression));
        for _ in 0..MAX_STEPS {
            let names = names(&current.1);
            let steps = if let Expression::Traversal(it) = &current.1 { it.operators.len() } else { 0 };
            let is_whole = steps == if names.first() == Some(&"module") { 2 } else { 1 };
            match self.definition(current.0, &names).filter(|_| is_whole) {
                Some((node, definition)) => current = (node, bare(definition)),
                None => break,
            }
        }
        current
    }
}

impl<'c> Search<'_, 'c> {
    fn follow(&mut self, node: usize, expression: &Expression) {
        walk(expression, &mut |inner| {
            let reference: Vec<String> = names(inner).into_iter().map(str::to_owned).collect();
            if reference.len() > 1 && self.seen.insert((node, reference.clone())) {
                self.pending.push((node, reference));
            }
        });
    }

    /// JSON and old code quote the references in `depends_on`.
    fn follow_depends_on(&mut self, node: usize, block: &Block) {
        if let Some(Expression::Array(items)) = block.attributes.get("depends_on") {
            for item in items {
                let parsed = if let Expression::String(text) = item { text.parse().ok() } else { None };
                self.follow(node, parsed.as_ref().unwrap_or(item));
            }
        }
    }

    fn follow_body(&mut self, node: usize, block: &Block) {
        block.attributes.values().for_each(|expression| self.follow(node, expression));
        block.blocks.iter().for_each(|nested| self.follow_body(node, nested));
        self.follow_depends_on(node, block);
    }

    /// A resource also waits for what the calls of its modules wait for.
    fn enter(&mut self, site: Site<'c>) {
        self.follow_body(site.node, site.block);
        for (caller, call) in
            std::iter::successors(self.tree.nodes[site.node].caller, |it| self.tree.nodes[it.0].caller)
        {
            self.follow_depends_on(caller, call);
            ["count", "for_each"]
                .iter()
                .filter_map(|name| call.attributes.get(*name))
                .for_each(|it| self.follow(caller, it));
        }
    }

    fn arrive(&mut self, site: Site<'c>) {
        if self.reached.sites.insert(site.key(), site).is_none() && self.is_ordering {
            self.enter(site);
        }
    }

    fn follow_module(&mut self, node: usize, output: Option<&str>) {
        let inner = &self.tree.nodes[node];
        for block in inner.module.blocks("output").filter(|it| output.is_none_or(|name| it.label(0) == name)) {
            block.attributes.get("value").into_iter().for_each(|value| self.follow(node, value));
            if self.is_ordering {
                self.follow_depends_on(node, block);
            }
        }
        if output.is_none() && self.is_ordering {
            inner.module.blocks("resource").for_each(|block| self.arrive(Site { node, block }));
            inner.children.values().for_each(|&child| self.follow_module(child, None));
            self.reached.is_open |= inner.module.blocks("module").count() > inner.children.len();
        }
    }

    fn run(mut self) -> Reached<'c> {
        while let Some((node, reference)) = self.pending.pop() {
            let (here, names) = (&self.tree.nodes[node], reference.iter().map(String::as_str).collect::<Vec<_>>());
            // An order is between whole values, but a value comes only from the field that is selected.
            if let Some((defined_in, definition)) = self.tree.definition(node, &names) {
                let fields = if self.is_ordering { &[] } else { &names[if names[0] == "module" { 3 } else { 2 }..] };
                let (defined_in, selected) = self.tree.select(defined_in, definition, fields);
                self.follow(defined_in, &selected);
                if !self.is_ordering {
                    continue;
                }
            }
            let block = match names[..] {
                ["module", name, ..] => {
                    match here.children.get(name) {
                        Some(&child) => self.follow_module(child, names.get(2).copied()),
                        None => self.reached.is_open = true,
                    }
                    continue;
                }
                ["data", type_name, name, ..] => here.module.named("data", &[type_name, name]),
                [type_name, name, ..] => here.module.named("resource", &[type_name, name]),
                _ => None,
            };
            block.into_iter().for_each(|block| self.arrive(Site { node, block }));
        }
        self.reached
    }
}
