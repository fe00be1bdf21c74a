"""Every type that has a collector: applied, then edited, then deleted, with no refresh in between."""

import additions
import deletions
import edits
import keys
from recorder.account import Account
from recorder.console import ec2, mend_instance_groups, route53


def tell(account: Account) -> None:
    account.regions = ["us-east-1", "eu-west-1"]
    build(account)
    account.record("applied")

    edits.make(account)
    additions.make(account)
    account.record("edited")

    deletions.make(account)
    account.record("deleted")


def build(account: Account) -> None:
    variables = keys.variables() | {"private_zone_id": create_private_zone()}
    # moto drops the tags of CreateBucket, and a second apply puts them on. The buckets go first, so that what they
    # mirror of their settings is as stale as after a single apply.
    buckets = [f"-target=aws_s3_bucket.{name}" for name in ("site", "logs", "vault", "spare")]
    for flags in (buckets, buckets, []):
        account.apply("stack", "-refresh=false", *flags, variables=variables)
    mend_instance_groups(account.attributes("aws_instance.full"))


def create_private_zone() -> str:
    default_vpc = next(vpc["VpcId"] for vpc in ec2.describe_vpcs()["Vpcs"] if vpc["IsDefault"])
    zone = route53.create_hosted_zone(
        Name="every.internal",
        CallerReference="private",
        HostedZoneConfig={"PrivateZone": True},
        VPC={"VPCId": default_vpc, "VPCRegion": "us-east-1"},
    )
    return str(zone["HostedZone"]["Id"]).removeprefix("/hostedzone/")
