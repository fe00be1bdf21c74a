#!/usr/bin/env python3
"""Proves the round trip: create every type, scan with an empty state, import, and plan with the real provider.

Usage: mocks/lab/sealed mocks/check_import.py TFCENSUS [--pause]
"""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from record import MOCKS, NOT_INPUT
from recorder.account import Account
from recorder.console import ecs, route53
from recorder.proxy import Proxy, reset_moto
from recorder.scanner import Scanner, wants_another_take

PLANS = [("terraform", "6.46.0"), ("tofu", "6.46.0"), ("terraform", "5.100.0"), ("tofu", "5.100.0")]
# moto accepts requester pays and then does not return it.
BEYOND_MOTO = {"aws_s3_bucket_request_payment_configuration"}


def run(*command: object, cwd: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(part) for part in command], cwd=cwd, capture_output=True, text=True, check=False)


def plan_problems(tool: Path, cli: str, version: str, source: Path, *flags: str) -> tuple[list[str], set[str]]:
    """What is wrong with one generated module, and the types that it imports."""
    out = source.parent / f"{source.name}-{cli}-{version}"
    shutil.rmtree(out, ignore_errors=True)
    regions = "--region=us-east-1,eu-west-1"
    done = run(tool, "import", "--out-dir", out, "--provider-version", version, regions, *flags, cwd=source)
    if done.returncode:
        return [f"import exited {done.returncode}: {done.stdout}{done.stderr}"], set()
    text = "".join(path.read_text() for path in out.iterdir())
    types = re.findall(r"^  to += (\w+)\.", text, re.MULTILINE)
    problems = ["a secret was written"] if "canary-" in text else []
    if unformatted := run(cli, "fmt", "-check", "-diff", cwd=out).stdout:
        problems.append(unformatted)
    run(cli, "init", cwd=out)
    plan = run(cli, "plan", "-no-color", "-input=false", "-parallelism=30", cwd=out)
    if f"Plan: {len(types)} to import, 0 to add, 0 to change, 0 to destroy." not in plan.stdout:
        changes = re.findall(
            r"^ *(?:# .* (?:updated|replaced|created).*|[-+~] .*|Plan: .*)$", plan.stdout, re.MULTILINE
        )
        problems.append("\n".join(changes) + "\n" + plan.stderr)
    print(f"{source.name}, {cli} with provider {version}: {len(types)} imports, {len(problems)} problems", flush=True)
    return problems, set(types)


def every_type_problems(tool: Path, empty: Path) -> list[str]:
    audit = json.loads(run(tool, "scan", "--region=us-east-1", "--output=json", cwd=empty).stdout)
    problems = []
    for cli, version in PLANS:
        catalog = json.loads(run(tool, "types", "--provider-version", version, "--output=json", cwd=empty).stdout)
        importable = {it["type"] for it in catalog if it["importable"]} & set(audit["run"]["types"])
        found, types = plan_problems(tool, cli, version, empty)
        problems += found + [f"{name} was not imported" for name in sorted(importable - types - BEYOND_MOTO)]
        if problems:
            break
    return problems


def drop_what_the_provider_cannot_read() -> None:
    """moto keeps a `*` that it was sent unescaped, and gives a service an empty network configuration."""
    for zone in route53.list_hosted_zones()["HostedZones"]:
        for record in route53.list_resource_record_sets(HostedZoneId=zone["Id"])["ResourceRecordSets"]:
            if record["Name"].startswith("*"):
                batch = {"Changes": [{"Action": "DELETE", "ResourceRecordSet": record}]}
                route53.change_resource_record_sets(HostedZoneId=zone["Id"], ChangeBatch=batch)
    for cluster in ecs.list_clusters()["clusterArns"]:
        for arn in ecs.list_services(cluster=cluster)["serviceArns"]:
            service = ecs.describe_services(cluster=cluster, services=[arn])["services"][0]
            if not service.get("networkConfiguration"):
                ecs.delete_service(cluster=cluster, service=arn, force=True)


def build_every_type(scratch: Path, proxy: Proxy) -> Path:
    root = Path(shutil.copytree(MOCKS / "every-type", scratch / "account", ignore=NOT_INPUT))
    sys.path.insert(0, str(MOCKS / "every-type"))
    story = runpy.run_path(str(MOCKS / "every-type/every_type_story.py"))
    account = Account(root, Scanner(None, proxy, root, pause=False))
    story["build"](account)
    story["additions"].make(account)
    drop_what_the_provider_cannot_read()
    empty = scratch / "every-type"
    empty.mkdir()
    (empty / "terraform.tfstate").write_text(json.dumps({"version": 4, "serial": 1, "resources": []}))
    return empty


def build_inline_buckets(scratch: Path, proxy: Proxy) -> Path:
    root = scratch / "split-buckets"
    root.mkdir()
    for name in ("main.tf", "s3.tf"):
        text = (MOCKS / "old-providers/v3" / name).read_text()
        (root / name).write_text(text.replace("aws_iam_role.v3.arn", '"arn:aws:iam::123456789012:role/copy"'))
    Account(root, Scanner(None, proxy, root, pause=False)).apply(".")
    return root


def main() -> int:
    if not os.environ.get("LAB_SEALED"):
        sys.exit("run this inside mocks/lab/sealed, so that nothing can reach a real account")
    tool, pause = Path(sys.argv[1]).absolute(), "--pause" in sys.argv
    with tempfile.TemporaryDirectory(prefix="tfcensus-") as scratch, Proxy() as proxy:
        reset_moto()
        empty, buckets = build_every_type(Path(scratch), proxy), build_inline_buckets(Path(scratch), proxy)
        while True:
            problems, types = plan_problems(tool, "terraform", "6.46.0", buckets, "--split-buckets")
            problems += [] if types else ["no bucket was split"]
            problems += every_type_problems(tool, empty)
            print(*problems, sep="\n", flush=True)
            if not (pause and wants_another_take()):
                return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
