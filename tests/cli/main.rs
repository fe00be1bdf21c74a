//! Runs the real binary against servers on loopback. Nothing here needs a network or credentials.

mod configuration;
mod credentials;
mod demo;
mod ownership;
mod real_aws;
mod recorded;
mod report;
mod support;
