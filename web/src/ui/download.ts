/** The characters that some file system refuses are left out of the name. */
export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name.replace(/[\\/:*?"<>|]/g, "") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
