const config = require("../config");

/** The server's address. In DevTools, the storage key MINIPROGRAM_API_BASE_URL overrides the configured one. */
function baseUrl() {
  const chosen = wx.getStorageSync("MINIPROGRAM_API_BASE_URL");
  return (typeof chosen === "string" && chosen.trim()) || config.baseUrl;
}

module.exports = { baseUrl };
