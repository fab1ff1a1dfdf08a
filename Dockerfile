FROM python:3.11-slim

COPY requirements-host.txt /src/
RUN pip install --no-cache-dir --require-hashes -r /src/requirements-host.txt
COPY pyproject.toml README.md LICENSE /src/
COPY bot /src/bot
COPY cogs /src/cogs
COPY rules /src/rules
RUN pip install --no-cache-dir --no-deps /src && rm -r /src \
    && useradd --uid 10001 --no-create-home tribunal \
    && install -d -o tribunal -g tribunal -m 700 /data

USER 10001
WORKDIR /data
VOLUME /data
ENV TRIBUNAL_DB=/data/tribunal.db
ENTRYPOINT ["tribunal"]
CMD ["run"]
