//! Spells and splits resource addresses.

use serde::Deserialize;
use serde_json::Value;

use crate::model::stack::Instance;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Managed,
    Data,
    Ephemeral,
}

/// An instance with its address and nothing else. `module` is such as `module.a["x"].module.b`, or empty.
pub fn instance(module: &str, mode: Mode, type_name: &str, name: &str, key: &Value) -> Instance {
    let is_data = mode != Mode::Managed;
    let parts = [module, if is_data { "data" } else { "" }, type_name, name];
    Instance {
        address: parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".") + &self::key(key),
        modules: module_names(module),
        type_name: type_name.to_owned(),
        name: name.to_owned(),
        is_data,
        ..Instance::default()
    }
}

/// Such as `[0]` or `["a"]`, and nothing for null.
pub fn key(key: &Value) -> String {
    match key {
        Value::Null => String::new(),
        Value::String(text) if text.contains('{') => format!("[{key}]").replace("${", "$${").replace("%{", "%%{"),
        _ => format!("[{key}]"),
    }
}

/// The names of the module calls, without their keys, which may themselves hold dots and brackets.
pub fn module_names(module: &str) -> Vec<String> {
    let (mut bare, mut in_key, mut in_string) = (String::new(), false, false);
    let mut characters = module.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' if in_string => drop(characters.next()),
            '"' => in_string = !in_string,
            '[' | ']' if !in_string => in_key = character == '[',
            _ if !in_key => bare.push(character),
            _ => {}
        }
    }
    bare.split('.').skip(1).step_by(2).map(str::to_owned).collect()
}

/// `module.dns.provider["registry.terraform.io/hashicorp/aws"].east` becomes `module.dns.aws.east`.
pub fn provider(text: &str) -> String {
    let Some((module, rest)) = text.split_once("provider[\"") else {
        return text.replacen("provider.", "", 1);
    };
    let (source, alias) = rest.split_once("\"]").unwrap_or((rest, ""));
    format!("{module}{}{alias}", crate::model::fields::last_segment(source))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn keys_are_spelled_as_terraform_spells_them() {
        let address = |key| instance("module.a[0]", Mode::Managed, "aws_vpc", "main", &key).address;
        assert_eq!(address(json!(1)), "module.a[0].aws_vpc.main[1]");
        assert_eq!(address(json!("営業 \"${x}\"")), r#"module.a[0].aws_vpc.main["営業 \"$${x}\""]"#);
    }

    #[test]
    fn module_keys_can_hold_anything() {
        assert_eq!(module_names(r#"module.a["x.module.y]\""].module.b[2]"#), ["a", "b"]);
        assert!(module_names("").is_empty());
    }

    #[test]
    fn providers_of_every_age_get_one_spelling() {
        assert_eq!(
            provider(r#"module.dns.provider["registry.opentofu.org/hashicorp/aws"].east"#),
            "module.dns.aws.east"
        );
        assert_eq!(provider("provider.aws.east"), "aws.east");
    }
}
