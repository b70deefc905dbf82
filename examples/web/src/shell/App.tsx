import "./shell.css";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { canRunModules } from "../search/module";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { messageOf } from "../ui/words";
import { GAMES, type Game, type GameModule } from "./games";
import { Home } from "./Home";
import { type Link, useLink } from "./link";
import { ShareButton } from "./ShareButton";
import { ThemeButton } from "./ThemeButton";

export function App() {
  const link = useLink();
  const game = GAMES.find(({ page }) => page === link.page);
  const heading = useRef<HTMLHeadingElement>(null);
  const shownGame = useRef(game);

  useEffect(() => {
    document.title = game ? `${game.title} · perfectplay` : "perfectplay: classic games, solved";
    if (shownGame.current === game) return;
    // As after a real navigation, a screen reader starts again from the top.
    shownGame.current = game;
    heading.current?.focus();
    scrollTo(0, 0);
  }, [game]);

  return (
    <>
      <header class="top">
        {game ? (
          <a class="icon-button" href="#/" aria-label="All games">
            <Icon name="left" />
          </a>
        ) : (
          <img src="icon.svg" alt="" width={32} height={32} />
        )}
        <h1 ref={heading} tabIndex={-1}>
          {game?.title ?? "perfectplay"}
        </h1>
        {game && <ShareButton />}
        <ThemeButton />
      </header>
      <main>
        {!canRunModules && (
          <Notice tone="problem">
            This browser lacks WebAssembly SIMD, which the solvers need. The page works in Chrome
            111, Firefox 121, Safari 16.4 and their later versions.
          </Notice>
        )}
        {game && canRunModules && <GamePage key={game.page} game={game} link={link} />}
        {!game && <Home link={link} onReady={keepForOffline} />}
      </main>
    </>
  );
}

function GamePage({ game, link }: { game: Game; link: Link }) {
  const [module, setModule] = useState<GameModule>();
  const [loadError, setLoadError] = useState<unknown>();
  const [drawError] = useErrorBoundary();

  // A plain effect would hold the download back until the first frame is drawn.
  useLayoutEffect(() => {
    const load = async () => {
      const loaded = await game.load();
      await loaded.start();
      setModule(loaded);
      keepForOffline();
    };
    load().catch(setLoadError);
  }, [game]);
  useEffect(() => module?.leave, [module]);

  if (loadError || drawError) {
    return (
      <Notice tone="problem" action={<Button onClick={() => location.reload()}>Reload</Button>}>
        {loadError ? "The game could not be loaded. Check your connection." : messageOf(drawError)}
      </Notice>
    );
  }
  return module ? <module.Page link={link} /> : <p class="loading">Loading…</p>;
}

/** The open game and its opening book have the connection to themselves for this long. */
const OFFLINE_DELAY_MILLIS = 1000;

/** Has the service worker fetch the whole site. Without one, the page still works online. */
function keepForOffline() {
  const register = () => navigator.serviceWorker?.register("sw.js").catch(console.warn);
  setTimeout(register, OFFLINE_DELAY_MILLIS);
}
