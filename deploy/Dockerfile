FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source && useradd --create-home taxoapp
USER taxoapp
WORKDIR /home/taxoapp
ENTRYPOINT ["taxoapp"]
