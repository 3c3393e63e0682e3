// Runs supergateway in front of stdio-server.js, on PORT.
const recipe = ["--stdio", "node stdio-server.js", "--outputTransport", "streamableHttp", "--stateful"];
process.argv.push(...recipe, "--port", String(process.env.PORT), "--logLevel", "none");
await import("./node_modules/supergateway/dist/index.js");
