FROM python:3.13-slim

COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY bot /src/bot
COPY rules /src/rules
COPY storage /src/storage
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --system --uid 10001 tunnelbot \
    && install -d -o tunnelbot -m 700 /data

USER tunnelbot
WORKDIR /data
ENV DATABASE_PATH=/data/tunnelbot.db
VOLUME /data
ENTRYPOINT ["tunnelbot"]
CMD ["run"]
