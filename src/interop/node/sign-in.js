// Stands in for a person's browser: it proves the subject to Holdpoint's start page, keeps the cookie and follows
// redirects. The suite's authorization servers approve at once.

export async function signIn(startPage, browserToken) {
  const departure = await fetch(startPage, {
    method: "POST",
    headers: { Authorization: `Bearer ${browserToken}`, "Content-Type": "application/json" },
    body: "{}",
  });
  if (!departure.ok) throw new Error(await departure.text());
  const { authorizationUrl } = await departure.json();
  const approval = await fetch(authorizationUrl, { redirect: "manual" });
  const [cookie] = departure.headers.get("Set-Cookie").split(";");
  const arrival = await fetch(approval.headers.get("Location"), { headers: { Cookie: cookie } });
  if (!arrival.ok) throw new Error(await arrival.text());
}
