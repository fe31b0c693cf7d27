// Never write className="h-screen".
const sample = `<div className="h-screen">`, quote = /["'`]/, half = total / 2
const first = <T,>(list: Array<T>) => list[0]
type Pick = <T>(list: T[]) => T
const shellClasses = 'flex h-screen' // want warning "<.h-screen>"
const sheet = cva('fixed', { variants: { side: { left: 'h-screen', top: 'h-dvh' } } }) // want warning "h-screen"
const label = t('h-screen')

export default function Page({ open, size }: Props) {
  if (size < 3) return <p>Don't write className="h-screen" or cn("h-screen"): http://example.test</p>
  return (
    <>
      <main className="flex h-screen"> {/* want warning@29 "<main.h-screen>" */}
        <List<Item> title="h-screen" render={() => <i className={'h-screen'} />} /> {/* want warning "<i.h-screen>" */}
        <a className={open ? 'h-screen' : 'h-dvh'} /> {/* want warning "h-screen" */}
        <a className={`flex ${open && 'md:h-screen'}`} /> {/* want warning "[landscape]" */}
        <a className={clsx({ 'h-screen': open })} /> {/* want warning "h-screen" */}
        <a className={cn('h-screen', open && 'h-dvh')} /> {/* want warning "h-screen" */}
        <Drawer.Panel overlayClassName="h-screen" /> {/* want warning "<Drawer.Panel.h-screen>" */}
        <a className={cn('h-screen', 'h-dvh')} />
        <a className={cn(open && 'h-screen', '!h-dvh')} />
        <a className={size === 'h-screen' ? 'a' : /* 'h-screen' */ 'b'} />
        <a className="h-screen" style={{ top: 0, height: '100dvh' }} />
        {/* <a className="h-screen" /> */}
        {/* allowed-by:UI-1 */}
        <a className="h-screen" /> {/* want exempt "UI-1" */}
        <a
          // allowed-by:UI-2
          className="h-screen" /* want exempt "UI-2" */
        />
      </main>
    </>
  )
}
