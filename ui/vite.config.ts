import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: {
    // The WebKit of macOS 13.3, the oldest that we claim, and a WebView2 as old.
    target: ["safari16.4", "chrome111"],
    // The content security policy allows no font from a `data:` address.
    assetsInlineLimit: 0,
    // The bundle is read from the program itself, so its size on the wire means nothing.
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
  },
});
