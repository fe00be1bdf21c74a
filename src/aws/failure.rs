//! Sorts a failed call by its error code, and words it.

use aws_smithy_runtime_api::client::orchestrator::HttpResponse;
use aws_smithy_runtime_api::client::result::SdkError;
use aws_smithy_types::error::metadata::ProvideErrorMetadata;

use crate::error::root_cause;

pub type CallError<E> = SdkError<E, HttpResponse>;

pub trait ServiceError: std::error::Error + ProvideErrorMetadata + Send + Sync + 'static {}
impl<E: std::error::Error + ProvideErrorMetadata + Send + Sync + 'static> ServiceError for E {}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Denied,
    Throttled,
    Expired,
    BadCredentials,
    TimedOut,
    Unreachable,
    Other,
}

pub fn status<E>(error: &CallError<E>) -> Option<u16> {
    error.raw_response().map(|response| response.status().as_u16())
}

pub fn classify<E: ServiceError>(error: &CallError<E>) -> Class {
    match error {
        SdkError::TimeoutError(_) => return Class::TimedOut,
        SdkError::DispatchFailure(failure) if failure.is_timeout() => return Class::TimedOut,
        SdkError::DispatchFailure(_) => return Class::Unreachable,
        _ => {}
    }
    match error.code().unwrap_or_default() {
        "AccessDenied" | "AccessDeniedException" | "UnauthorizedOperation" | "AllAccessDisabled" => Class::Denied,
        "Throttling"
        | "ThrottlingException"
        | "RequestLimitExceeded"
        | "PriorRequestNotComplete"
        | "SlowDown"
        | "TooManyRequestsException"
        | "RequestThrottled" => Class::Throttled,
        "ExpiredToken" | "ExpiredTokenException" | "RequestExpired" => Class::Expired,
        "AuthFailure"
        | "InvalidClientTokenId"
        | "UnrecognizedClientException"
        | "SignatureDoesNotMatch"
        | "InvalidAccessKeyId"
        | "InvalidToken" => Class::BadCredentials,
        // The answer to a HEAD has no body, and so no code.
        _ if status(error) == Some(403) => Class::Denied,
        _ => Class::Other,
    }
}

/// Leaves out AWS's own message, which can carry request IDs and quote what was sent.
pub fn describe<E: ServiceError>(action: &str, error: &CallError<E>) -> String {
    let code = error.code().map(str::to_owned).or_else(|| status(error).map(|status| format!("HTTP {status}")));
    let code = code.unwrap_or_else(|| root_cause(error));
    match classify(error) {
        Class::Denied => format!("{action} was denied ({code}); allow it for this identity"),
        Class::Throttled => format!("{action} was still throttled after retries ({code}); run again later"),
        Class::Expired => format!("{action} failed: the credentials have expired ({code}); sign in again"),
        Class::BadCredentials => {
            format!("{action} refused the credentials ({code}); check them, and that the region is enabled")
        }
        Class::TimedOut => format!("{action} timed out; check the network, or raise --timeout"),
        Class::Unreachable => format!("{action} could not reach AWS ({code}); check the network and the endpoint"),
        Class::Other => format!("{action} failed ({code}); run again, and report it if it persists"),
    }
}
