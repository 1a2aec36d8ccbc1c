"""[storage] URLs, against an S3 server on loopback."""

import os
from contextlib import closing
from uuid import uuid4

import boto3
import pytest
from moto.server import ThreadedMotoServer
from s3fs import S3FileSystem

from catalog_pipeline.files import DraftTakenError, Replacement, at_url, file_mark
from tests.support.ports import free_port
from tests.support.shop import Shop
from tests.support.workload import finish, products, unbroken_run


@pytest.fixture(scope="module")
def endpoint():
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    server.stop()


class Bucket:
    def __init__(self):
        self.name = uuid4().hex
        self.storage = {name: f"s3://{self.name}/shop/{name}" for name in ("feeds", "out", "snapshots")}
        self.client = boto3.client("s3")
        self.client.create_bucket(Bucket=self.name)

    def upload(self, path):
        self.client.put_object(Bucket=self.name, Key=f"shop/feeds/{path.name}", Body=path.read_bytes())

    def files(self, folder="out"):
        listed = self.client.list_objects_v2(Bucket=self.name, Prefix=f"shop/{folder}/").get("Contents", [])
        bodies = {one["Key"]: self.client.get_object(Bucket=self.name, Key=one["Key"])["Body"] for one in listed}
        return {key.removeprefix(f"shop/{folder}/"): body.read() for key, body in bodies.items()}


@pytest.fixture
def bucket(endpoint, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("AWS_", "FSSPEC_"))]:
        monkeypatch.delenv(name)
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(name, "test")
    monkeypatch.setenv("AWS_ENDPOINT_URL", endpoint)
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    S3FileSystem.clear_instance_cache()
    return Bucket()


def test_feeds_come_change_and_go_in_a_bucket(shop, model, bucket):
    shop.configure(storage=bucket.storage)
    assert "There is no feed" in shop.cli("run", expect=2).stderr
    odd = "summer [1] #2 & é?.csv"
    for seed in (1, 2):
        for name in ("products.csv", odd):
            bucket.upload(shop.write_products(products(3, seed), name))
        shop.cli("run")
        expected, _ = unbroken_run(shop, model)
        assert bucket.files() == expected
    assert "No file needed writing" in shop.cli("run").stdout
    bucket.client.delete_object(Bucket=bucket.name, Key=f"shop/feeds/{odd}")
    shop.cli("run")
    assert sorted(bucket.files()) == ["de/products.csv", "fr/products.csv"]
    assert (len(bucket.files("snapshots")), shop.files()) == (1, {})


@pytest.mark.services
def test_two_workers_share_only_postgres_and_a_bucket(shop, model, bucket, postgres, tmp_path):
    bucket.upload(shop.write_products(products(30)))
    expected, sent = unbroken_run(shop, model)
    url = postgres.new_database()
    with closing(Shop(tmp_path / "second", model.url)) as second:
        for worker in (shop, second):
            worker.configure(storage=bucket.storage, database_url=url, project="shop")
        for process in [shop.spawn("run"), second.spawn("run")]:
            finish(process)
    assert (bucket.files(), len(model.sent)) == (expected, sent)
    assert not (second.path / ".catalog").exists()


def test_a_storage_outage_withdraws_nothing(shop, bucket):
    shop.configure(storage={"feeds": bucket.storage["feeds"]})
    bucket.upload(shop.write_products(products(2)))
    shop.cli("run")
    before = shop.files()
    shop.env |= {"AWS_ENDPOINT_URL": f"http://127.0.0.1:{free_port()}", "AWS_MAX_ATTEMPTS": "1"}
    assert "[storage] failed" in finish(shop.spawn("run"), expect=1)
    assert shop.files() == before != {}


@pytest.mark.parametrize("place", ["disk", "bucket"])
def test_only_the_latest_writer_of_a_file_can_commit(place, bucket, tmp_path):
    target = (tmp_path if place == "disk" else at_url(bucket.storage["out"])) / "feed.csv"
    marks = {file_mark(target)}
    for content in (b"new", b"NEW" if place == "bucket" else b"newer"):
        with closing(Replacement(target)) as earlier:
            earlier.file.write(b"old")
            earlier.finish()
            with closing(Replacement(target)) as later:
                later.file.write(content)
                later.finish()
                with pytest.raises(DraftTakenError):
                    earlier.commit()
                earlier.close()
                later.commit()
        assert [path.read_bytes() for path in target.parent.iterdir()] == [content]
        marks.add(file_mark(target))
    assert len(marks) == 3


@pytest.mark.parametrize(
    ("url", "remedy"), [("ftp://user:hunter2@127.0.0.1/feeds", "environment"), ("nosuch://feeds", "Install")]
)
def test_a_bad_storage_url_is_explained(shop, url, remedy):
    shop.configure(storage={"feeds": url})
    message = shop.cli("run", expect=2).output
    assert remedy in message
    assert "hunter2" not in message
