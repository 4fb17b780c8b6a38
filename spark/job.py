"""Has Spark's executors convert games files with `tool`, and answers questions.sql from the result.

spark-submit --files target/release/tool spark/job.py --salida FOLDER FILE...
"""

import argparse
import json
import re
import subprocess
from pathlib import Path

from pyspark import SparkFiles
from pyspark.sql import SparkSession

INITIAL_BOARD = "rnbqkbnrpppppppp" + "." * 32 + "PPPPPPPPRNBQKBNR"


def questions() -> dict[str, str]:
    text = Path(__file__).with_name("questions.sql").read_text(encoding="utf-8")
    return dict(re.findall(r"^-- name: (\S+)\n(.*?);$", text, re.MULTILINE | re.DOTALL))


def convert(task: tuple[str, str]) -> str:
    """Runs on an executor, and gives the warnings. An export is whole or absent, so it is safe to retry."""
    file, folder = task
    command = [SparkFiles.get("tool"), "exportar", "--salida", folder, "--", file]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr)
    return done.stderr


def board(text: str) -> str:
    if not re.fullmatch(r"[.KQRBNPkqrbnp]{64}", text):
        raise argparse.ArgumentTypeError("debe tener 64 casillas, de a8 a h1, con «.» en las vacías")
    return text


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--salida", type=Path, required=True, help="carpeta que ven todas las máquinas")
    parser.add_argument("--tablero", type=board, default=INITIAL_BOARD, help="el que se explora")
    parser.add_argument("ficheros", type=Path, nargs="+", help="partidas, donde las vean todas las máquinas")
    arguments = parser.parse_args()
    files = sorted({str(file.resolve()) for file in arguments.ficheros})
    folders = [str(arguments.salida.resolve() / f"{index:05}") for index in range(len(files))]

    spark = SparkSession.builder.appName("trivium").getOrCreate()
    tasks = spark.sparkContext.parallelize(list(zip(files, folders)), len(files))
    warnings = "".join(tasks.map(convert).collect())
    for table in ["games", "boards"]:
        spark.read.parquet(*[f"file://{folder}/{table}" for folder in folders]).createTempView(table)
    spark.createDataFrame([(arguments.tablero,)], ["board"]).createTempView("asked")

    answers = {name: [row.asDict() for row in spark.sql(sql).collect()] for name, sql in questions().items()}
    print(json.dumps({**answers, "avisos": warnings.splitlines()}, ensure_ascii=False, indent=1))


if __name__ == "__main__":
    main()
