//! Keeps the body of a JSON response as AWS sent it.

use std::sync::{Arc, Mutex};

use aws_smithy_runtime_api::box_error::BoxError;
use aws_smithy_runtime_api::client::interceptors::Intercept;
use aws_smithy_runtime_api::client::interceptors::context::AfterDeserializationInterceptorContextRef;
use aws_smithy_runtime_api::client::runtime_components::RuntimeComponents;
use aws_smithy_types::config_bag::ConfigBag;
use serde_json::Value;

use super::context::lock;

#[derive(Clone, Debug, Default)]
pub struct RawBody(Arc<Mutex<Vec<u8>>>);

impl RawBody {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&lock(&self.0)).unwrap_or_default()
    }
}

impl Intercept for RawBody {
    fn name(&self) -> &'static str {
        "RawBody"
    }

    fn read_after_deserialization(
        &self,
        context: &AfterDeserializationInterceptorContextRef<'_>,
        _: &RuntimeComponents,
        _: &mut ConfigBag,
    ) -> Result<(), BoxError> {
        *lock(&self.0) = context.response().body().bytes().unwrap_or_default().to_vec();
        Ok(())
    }
}
