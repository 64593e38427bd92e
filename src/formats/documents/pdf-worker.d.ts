// pdf.js has no types for it. It is only loaded.
declare module 'pdfjs-dist/legacy/build/pdf.worker.mjs';
