//! Evaluates expressions as far as literals, locals and variables go. The rest is `UNKNOWN`, and only that part is.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::mem::discriminant;

use hcl::expr::{BinaryOperator, Operation, TemplateExpr, Traversal, TraversalOperator, UnaryOperator};
use hcl::template::Element;
use hcl::{Expression, ObjectKey, Template};
use serde_json::{Value, json};

use super::block::Block;
use super::functions;
use crate::model::fields::{Fields, UNKNOWN, spell};

/// Locals can double in size with each one that is added, so a scope may copy only so many bytes in all.
const BUDGET: usize = 8 << 20;
const MAX_DEPTH: usize = 200;

/// Functions beyond Terraform's own. `None` is unknown.
pub type Functions<'a> = &'a dyn Fn(&str, &[Value]) -> Option<Value>;

pub struct Scope<'a> {
    locals: HashMap<&'a str, &'a Expression>,
    evaluated: RefCell<HashMap<&'a str, Value>>,
    /// `var`, and the iterators of the `dynamic` blocks that are being expanded.
    names: RefCell<Vec<(String, Value)>>,
    functions: Functions<'a>,
    budget: Cell<usize>,
    depth: Cell<usize>,
}

pub fn unknown() -> Value {
    UNKNOWN.into()
}

pub fn is_known(value: &Value) -> bool {
    match value {
        Value::String(text) => !text.contains(UNKNOWN),
        Value::Array(items) => items.iter().all(is_known),
        Value::Object(fields) => fields.values().all(is_known),
        _ => true,
    }
}

/// Its size in bytes, roughly, unless it nests too deep.
fn weight(value: &Value, depth: usize) -> Option<usize> {
    let depth = depth.checked_sub(1)?;
    let inner: Option<usize> = match value {
        Value::String(text) => Some(text.len()),
        Value::Array(items) => items.iter().map(|item| weight(item, depth)).sum(),
        Value::Object(fields) => fields.iter().map(|(name, value)| Some(name.len() + weight(value, depth)?)).sum(),
        _ => Some(0),
    };
    Some(size_of::<Value>() + inner?)
}

impl<'a> Scope<'a> {
    /// `body` has the `locals` blocks.
    pub fn new(body: &'a Block, variables: Value) -> Self {
        let locals = body.blocks("locals").flat_map(|block| &block.attributes);
        Self {
            locals: locals.map(|(name, expression)| (name.as_str(), expression)).collect(),
            evaluated: RefCell::default(),
            names: RefCell::new(vec![("var".to_owned(), variables)]),
            functions: &|_, _| None,
            budget: Cell::new(BUDGET),
            depth: Cell::new(0),
        }
    }

    pub fn with_functions(self, functions: Functions<'a>) -> Self {
        Self { functions, ..self }
    }

    /// A block's arguments in the shape that state has: each kind of nested block is a list.
    pub fn arguments(&self, block: &Block) -> Value {
        let mut arguments: Value = block.attributes.iter().map(|(name, value)| (name, self.value(value))).collect();
        for nested in &block.blocks {
            let entries = if nested.kind == "dynamic" { self.expand(nested) } else { vec![self.arguments(nested)] };
            match arguments.get_mut(nested.argument_name()).and_then(Value::as_array_mut) {
                Some(earlier) => earlier.extend(entries),
                // Blocks that expand to none say nothing, unlike an empty list.
                None if entries.is_empty() => {}
                None => arguments.set(nested.argument_name(), entries),
            }
        }
        arguments
    }

    pub fn attribute(&self, block: &Block, name: &str) -> Value {
        block.attributes.get(name).map_or(Value::Null, |expression| self.value(expression))
    }

    /// Over an unknown collection this gives one block, which says what all of them have in common.
    fn expand(&self, dynamic: &Block) -> Vec<Value> {
        let iterator = match dynamic.attributes.get("iterator") {
            Some(Expression::Variable(name)) => name.as_str(),
            Some(Expression::String(name)) => name,
            _ => dynamic.label(0),
        };
        let elements = match self.attribute(dynamic, "for_each") {
            // A set's keys are its values and a list's are positions, and the two look alike here.
            Value::Array(items) => items.into_iter().map(|value| json!({"key": UNKNOWN, "value": value})).collect(),
            Value::Object(fields) => {
                fields.into_iter().map(|(key, value)| json!({"key": key, "value": value})).collect()
            }
            _ => vec![unknown()],
        };
        let content = |element| {
            self.names.borrow_mut().push((iterator.to_owned(), element));
            let content = dynamic.blocks("content").next().map_or_else(unknown, |content| self.arguments(content));
            self.names.borrow_mut().pop();
            content
        };
        elements.into_iter().map(content).collect()
    }

    pub fn value(&self, expression: &Expression) -> Value {
        if self.depth.get() >= MAX_DEPTH || self.budget.get() == 0 {
            return unknown();
        }
        self.depth.set(self.depth.get() + 1);
        let value = self.evaluate(expression);
        self.depth.set(self.depth.get() - 1);
        let cost = value.as_ref().and_then(|value| weight(value, MAX_DEPTH));
        self.budget.set(self.budget.get().saturating_sub(cost.unwrap_or(size_of::<Value>())));
        value.filter(|_| cost.is_some()).unwrap_or_else(unknown)
    }

    fn known(&self, expression: &Expression) -> Option<Value> {
        Some(self.value(expression)).filter(is_known)
    }

    fn evaluate(&self, expression: &Expression) -> Option<Value> {
        match expression {
            Expression::Null => Some(Value::Null),
            Expression::Bool(value) => Some((*value).into()),
            Expression::Number(number) => serde_json::to_value(number).ok(),
            Expression::String(text) => Some(text.as_str().into()),
            Expression::Array(items) => Some(items.iter().map(|item| self.value(item)).collect()),
            Expression::Object(fields) => {
                fields.iter().map(|(key, value)| Some((self.key(key)?, self.value(value)))).collect()
            }
            Expression::TemplateExpr(template) => self.template(template),
            Expression::Traversal(traversal) => self.traverse(traversal),
            Expression::Parenthesis(inner) => Some(self.value(inner)),
            Expression::Conditional(it) => {
                Some(self.value(if self.known(&it.cond_expr)?.as_bool()? { &it.true_expr } else { &it.false_expr }))
            }
            Expression::Operation(operation) => self.operate(operation),
            Expression::FuncCall(call) if !call.expand_final => {
                let arguments: Vec<Value> = call.args.iter().map(|argument| self.value(argument)).collect();
                let name = call.name.name.as_str();
                functions::call(name, &arguments).or_else(|| (self.functions)(name, &arguments))
            }
            _ => None,
        }
    }

    fn key(&self, key: &ObjectKey) -> Option<String> {
        match key {
            ObjectKey::Identifier(name) => Some(name.to_string()),
            ObjectKey::Expression(expression) => self.known(expression).map(|key| spell(&key)),
            _ => None,
        }
    }

    /// Keeps the known parts of a text around an unknown one.
    fn template(&self, template: &TemplateExpr) -> Option<Value> {
        let part = |element: &Element| match element {
            Element::Literal(text) => Some(text.clone()),
            Element::Interpolation(it) => Some(spell(&self.value(&it.expr))),
            Element::Directive(_) => None,
        };
        match Template::from_expr(template).ok()?.elements() {
            [Element::Interpolation(only)] => Some(self.value(&only.expr)),
            elements => elements.iter().map(part).collect::<Option<String>>().map(Value::from),
        }
    }

    fn traverse(&self, traversal: &Traversal) -> Option<Value> {
        let step = |operator: &TraversalOperator| match operator {
            TraversalOperator::GetAttr(name) => Some(name.to_string()),
            TraversalOperator::Index(key) => self.known(key).map(|key| spell(&key)),
            TraversalOperator::LegacyIndex(position) => Some(position.to_string()),
            _ => None,
        };
        let steps: Vec<String> = traversal.operators.iter().map(step).collect::<Option<_>>()?;
        let follow = |from: &Value, steps: &[String]| {
            steps
                .iter()
                .try_fold(from, |value, step| value.get(step).or_else(|| value.get(step.parse::<usize>().ok()?)))
                .cloned()
        };
        match &traversal.expr {
            Expression::Variable(root) if root.as_str() == "local" => {
                let (name, rest) = steps.split_first()?;
                self.evaluate_local(name)?;
                follow(self.evaluated.borrow().get(name.as_str())?, rest)
            }
            Expression::Variable(root) => {
                follow(&self.names.borrow().iter().rfind(|(name, _)| name == root.as_str())?.1, &steps)
            }
            other => follow(&self.value(other), &steps),
        }
    }

    fn evaluate_local(&self, name: &str) -> Option<()> {
        let (name, expression) = self.locals.get_key_value(name)?;
        if !self.evaluated.borrow().contains_key(name) {
            // A local that depends on itself finds this.
            self.evaluated.borrow_mut().insert(name, unknown());
            let value = self.value(expression);
            self.evaluated.borrow_mut().insert(name, value);
        }
        Some(())
    }

    fn operate(&self, operation: &Operation) -> Option<Value> {
        let truth = |expression| self.value(expression).as_bool();
        let result = match operation {
            Operation::Unary(it) if it.operator == UnaryOperator::Not => !truth(&it.expr)?,
            Operation::Unary(it) => return self.value(&it.expr).as_i64()?.checked_neg().map(Value::from),
            Operation::Binary(it) => match it.operator {
                // One side can decide, whatever the other is.
                BinaryOperator::And | BinaryOperator::Or => {
                    let (deciding, sides) =
                        (it.operator == BinaryOperator::Or, [truth(&it.lhs_expr), truth(&it.rhs_expr)]);
                    if sides.contains(&Some(deciding)) { deciding } else { sides[0].and(sides[1])? }
                }
                BinaryOperator::Eq | BinaryOperator::NotEq => {
                    let (left, right) = (self.known(&it.lhs_expr)?, self.known(&it.rhs_expr)?);
                    // A variable's type would have converted one of them, which is not followed here.
                    let is_comparable =
                        left.is_null() || right.is_null() || discriminant(&left) == discriminant(&right);
                    is_comparable.then_some((left == right) == (it.operator == BinaryOperator::Eq))?
                }
                comparison => {
                    let order = self.value(&it.lhs_expr).as_i64()?.cmp(&self.value(&it.rhs_expr).as_i64()?);
                    match comparison {
                        BinaryOperator::Greater => order.is_gt(),
                        BinaryOperator::GreaterEq => order.is_ge(),
                        BinaryOperator::Less => order.is_lt(),
                        BinaryOperator::LessEq => order.is_le(),
                        _ => return None,
                    }
                }
            },
        };
        Some(result.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arguments(text: &str) -> Value {
        let file = Block::parse(text).unwrap();
        Scope::new(&file, json!({"env": "prod"})).arguments(file.blocks("resource").next().unwrap())
    }

    #[test]
    fn only_the_unknown_part_is_unknown() {
        let text = r#"
            locals { ports = concat([80], var.env == "prod" ? [443] : []) }
            resource "a" "b" {
              name = "${var.env}-${aws_vpc.main.id}"
              dynamic "ingress" {
                for_each = toset(local.ports)
                content {
                  port  = ingress.value
                  peers = [var.other]
                }
              }
            }"#;
        let ingress = json!([{"port": 80, "peers": [UNKNOWN]}, {"port": 443, "peers": [UNKNOWN]}]);
        assert_eq!(arguments(text), json!({"name": format!("prod-{UNKNOWN}"), "ingress": ingress}));
    }

    #[test]
    fn cycles_and_explosions_end_as_unknown() {
        let doubling: String = (1..80).map(|n| format!("l{n} = [local.l{0}, local.l{0}]\n", n - 1)).collect();
        let text =
            format!("locals {{\nl0 = 1\nme = local.me\n{doubling}}}\nresource {{\na = local.me\nb = local.l79\n}}");
        let arguments = arguments(&text);
        assert!(!is_known(&arguments["a"]) && !is_known(&arguments["b"]));
    }
}
