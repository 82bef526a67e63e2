const { t, localise } = require("./lang");
const { baseUrl } = require("./server");

/** A refusal in the server's words, or an outage. */
class Problem extends Error {
  /** @param {string} code @param {string} message @param {boolean} [outage] */
  constructor(code, message, outage = false) {
    super(message);
    this.code = code;
    this.outage = outage;
  }
}

/** @type {(error: unknown, ...codes: string[]) => boolean} */
const isProblem = (error, ...codes) => error instanceof Problem && codes.includes(error.code);

/**
 * @template {Route} R
 * @typedef {object} Call
 * @property {Record<string, string | number>} [params] Those that the path does not name go in the query.
 * @property {Sent<R>} [body]
 * @property {string} [login]
 * @property {string} [group]
 * @property {string} [memory]
 */

/** @type {(path: string, params: Record<string, string | number>) => string} */
function address(path, params) {
  const query = [];
  for (const [name, value] of Object.entries(params)) {
    if (path.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(value));
    else query.push(`${name}=${encodeURIComponent(value)}`);
  }
  return `${baseUrl().replace(/\/+$/, "")}/api/v1${path}${query.length ? "?" : ""}${query.join("&")}`;
}

/** @type {(status: number, data: unknown) => unknown} */
function contentOf(status, data) {
  if (status === 204) return undefined;
  const content = localise(data);
  if (content && typeof content === "object") {
    if (status < 300) return content;
    if ("code" in content && "message" in content)
      throw new Problem(String(content.code), String(content.message), status >= 500);
  }
  // A proxy's error page, or the login page of a Wi-Fi network.
  throw new Problem(
    "bad-reply",
    t(`What answered is not Fairtable (HTTP ${status}).`, `收到的不是 Fairtable 的响应（HTTP ${status}）。`),
    true,
  );
}

/** @param {string} errMsg */
function unreachable(errMsg) {
  const message = errMsg.includes("domain list")
    ? t("The server is not among this mini program's request domains.", "服务器地址不在小程序的 request 合法域名里。")
    : t("The server cannot be reached. Check the network, and try again.", "连不上服务器，请检查网络后重试。");
  return new Problem("unreachable", message, true);
}

/**
 * Calls one route of /api/v1, and rejects with a Problem unless it succeeds.
 * @template {Route} R
 * @param {R} route
 * @param {Call<R>} call
 * @returns {Promise<Reply<R>>}
 */
async function send(route, { params = {}, body, login, group, memory }) {
  const [method, path] = route.split(" ");
  const tokens = { Authorization: login && `Bearer ${login}`, "Group-Token": group, "Memory-Token": memory };
  /** @type {{statusCode: number, data: unknown}} */
  const reply = await new Promise((resolve, reject) => {
    wx.request({
      url: address(path, params),
      method: /** @type {"GET" | "POST" | "PUT" | "DELETE"} */ (method),
      header: Object.fromEntries(Object.entries(tokens).filter(([, token]) => token)),
      data: body && JSON.stringify(body),
      success: resolve, // whatever the status
      fail: ({ errMsg }) => reject(unreachable(errMsg)),
    });
  });
  return /** @type {Reply<R>} */ (contentOf(reply.statusCode, reply.data));
}

module.exports = { Problem, isProblem, send };
