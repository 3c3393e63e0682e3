// Drives the Responses door with OpenAI's SDK for Node. OpenAiSdksIT starts it, and counts what the server did.
import assert from "node:assert/strict";
import OpenAI from "openai";

const client = new OpenAI();
const elsewhere = new OpenAI({ baseURL: process.env.OTHER_BASE_URL });

const plain = (through, request) => through.responses.create(request);

// The SDK's accumulator throws at any event that does not fit those before it.
async function streamed(through, request) {
  let text = "";
  const stream = through.responses.stream(request).on("response.output_text.delta", ({ delta }) => (text += delta));
  const response = await stream.finalResponse();
  assert.equal(text, response.output_text);
  return response;
}

const ask = (approval, input, previous) => ({
  model: "scripted",
  tools: [{ type: "mcp", server_label: "shop", server_url: process.env.SERVER_URL, require_approval: approval }],
  input,
  previous_response_id: previous?.id,
});
const items = (response, type) => response.output.filter((item) => item.type === type);
const decide = (request, approve) => ({ type: "mcp_approval_response", approval_request_id: request.id, approve });

for (const create of [plain, streamed]) {
  for (const approval of ["always", "never"]) {
    let response;
    for (let turn = 1; turn <= 6; turn++) {
      response = await create(client, ask(approval, `call shop__order {"turn":${turn}}`, response));
      if (approval === "always") {
        const [request] = items(response, "mcp_approval_request");
        assert.deepEqual(JSON.parse(request.arguments), { turn });
        response = await create(elsewhere, ask(approval, [decide(request, true)], response));
      }
      assert.equal(items(response, "mcp_call")[0].output, `ordered ${turn}`);
      assert.equal(response.output_text, `Heard: ordered ${turn}`);
    }
  }

  const paused = await create(client, ask("always", 'call shop__order {"turn":7}\ncall shop__wipe {}'));
  const [order, wipe] = items(paused, "mcp_approval_request");
  const done = await create(elsewhere, ask("always", [decide(order, true), decide(wipe, false)], paused));
  assert.match(done.output_text, /ordered 7 \| The user declined/);

  assert.equal((await client.responses.retrieve(done.id)).output_text, done.output_text);
  await client.responses.delete(done.id);
  await assert.rejects(client.responses.retrieve(done.id), OpenAI.NotFoundError);
  await assert.rejects(create(client, ask("always", [decide({ id: "" }, true)], paused)), {
    status: 400,
    param: "input",
  });
}
