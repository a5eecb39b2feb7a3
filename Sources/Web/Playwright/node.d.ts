// What the helpers use of Node, for the type checker. Not every build of Node comes with its types.

declare const __dirname: string;
declare const process: { env: Record<string, string | undefined> };

declare module "child_process" {
  type Done = (error: (Error & { code?: number | string }) | null, output: string, errors: string) => void;
  export function execFile(file: string, args: string[], options: object, done: Done): unknown;
}

declare module "fs/promises" {
  export function mkdtemp(prefix: string): Promise<string>;
  export function rm(path: string, options: { recursive: boolean; force: boolean }): Promise<void>;
  export function writeFile(path: string, text: string): Promise<void>;
}

declare module "os" {
  export function tmpdir(): string;
}

declare module "path" {
  export function dirname(path: string): string;
  export function join(...parts: string[]): string;
}
