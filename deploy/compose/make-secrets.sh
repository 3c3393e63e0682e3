#!/bin/sh
# Makes the secrets that are missing, in one directory for each service, so that each sees only its own.
set -eu
cd "$1"
mkdir -p node/settings

for setting in spring.datasource.password holdpoint.operator-key holdpoint.metrics-key; do
  if [ ! -s "node/settings/$setting" ]; then
    od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >"node/settings/$setting"
  fi
done
if [ ! -e node/master.keyset ]; then
  java -jar /app/holdpoint.jar keyset create node/master.keyset
fi

install -m 444 node/settings/spring.datasource.password postgres/password
install -m 444 node/settings/holdpoint.metrics-key prometheus/metrics-key
chown -R 10001:10001 node
chmod -R go= node
